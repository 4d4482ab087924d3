// Reads a model file with assimp, and sends its node hierarchy flattened into one mesh for each use.
#pragma once

#include "formats/importer/files.h"
#include "formats/importer/sender.h"

// `to_z_up` converts the file's axes to landview's.
bool lv_assimp_send(const char *path, bool is_z_up, const lv_affine *to_z_up, lv_import_files *files, lv_sender *sender,
                    lv_error *err);
