// The default scene of a glTF, flattened. Nothing is animated.
#pragma once

#include "formats/importer/gltf/document.h"
#include "formats/importer/sender.h"

// `upright` turns the file's axes into ours.
bool lv_gltf_send(lv_gltf_document *document, const lv_affine *upright, lv_sender *sender, lv_error *err);
