// A model file of any format, as triangles and descriptions of their materials. It is read by importer/, in a process
// of its own, because some damaged files crash a reader, hang it or make it take all memory.
#pragma once

#include "formats/model/protocol.h"
#include "os/subprocess.h"

typedef struct lv_embedded_image {
    lv_bytes bytes;
    uint64_t width; // if the bytes are BGRA pixels; 0 if they are a file
} lv_embedded_image;

typedef struct lv_import {
    lv_model model; // in place of a texture, each part has the index of its material
    lv_vec3 origin; // where the model's own is in the file. Zero unless that is so far off that floats would blur it
    LV_ARRAY(lv_import_material) materials;
    LV_ARRAY(lv_embedded_image) images;
    lv_paths read, absent; // files, in the order that they were asked for
    lv_paths warnings;     // which do not name the file
} lv_import;

// Unless `is_z_up`, the model's x, y, z become x, -z, y. Every file that is looked for is noted in `inputs`.
// The caller frees the import even on failure. Errors name the file.
bool lv_import_read(lv_subprocess *importer, const char *path, bool is_z_up, lv_inputs *inputs, lv_import *import,
                    lv_error *err);

void lv_import_free(lv_import *import);
