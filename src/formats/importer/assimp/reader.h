// Reads a model file with assimp, and flattens its nodes.
#pragma once

#include "formats/importer/files.h"
#include "formats/importer/sender.h"

// `upright` turns the file's axes into ours.
bool lv_assimp_send(const char *path, bool is_z_up, const lv_affine *upright, lv_import_files *files, lv_sender *sender,
                    lv_error *err);
