// Sends the default scene of a glTF file, with its node hierarchy flattened. Animations are ignored.
#pragma once

#include "formats/importer/gltf/document.h"
#include "formats/importer/sender.h"

// `to_z_up` converts the file's axes to landview's.
bool lv_gltf_send(lv_gltf_document *document, const lv_affine *to_z_up, lv_sender *sender, lv_error *err);
