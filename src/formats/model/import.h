// Reads a model file of any supported format into triangles and material descriptions. The parsing is done by
// formats/importer/ in a subprocess, because some damaged files make a parser crash, hang or exhaust memory.
//
//     lv_subprocess importer = {0};
//     lv_import import;
//     if (lv_import_read(&importer, "mill.obj", false, NULL, &import, &err))
//         printf("%zu materials\n", import.materials.count);
//     lv_import_free(&import);
//     lv_subprocess_end(&importer);
//
// To add a model file format (nothing in this folder changes):
// 1. Try the file first. Whatever is not glTF 2 goes to assimp, which may read it already. Workarounds for assimp's
// reading of a format belong in formats/importer/assimp/.
// 2. Otherwise write a reader in a new folder of formats/importer/. It loads its files through files.h and passes
// materials and meshes to sender.h. Call it from read_model in formats/importer/job.c.
// 3. Add the extension to MODEL_EXTENSIONS in scene/open.c, a test to tests/formats/importer/, and the format to
// docs/models.md.
#pragma once

#include "formats/model/protocol.h"
#include "os/subprocess.h"

typedef struct lv_embedded_image {
    lv_bytes bytes;
    uint64_t width; // if the bytes are BGRA pixels; 0 if they are a file
} lv_embedded_image;

typedef struct lv_import {
    lv_model model; // each submesh's `material.texture` holds an index into `materials` instead of an id
    lv_vec3 origin; // the model's origin in the file's coordinates. Zero unless floats would lose precision
    LV_ARRAY(lv_import_material) materials;
    LV_ARRAY(lv_embedded_image) images;
    lv_paths found_files, missing_files; // in the order in which the reader looked for them
    lv_paths warnings;                   // messages, without the file's name
} lv_import;

// Unless `is_z_up`, the file is taken to be Y-up, and its x, y, z become x, -z, y. Every file that is looked for is
// added to `inputs`, which may be NULL. The caller frees the import even on failure. Errors name the file.
bool lv_import_read(lv_subprocess *importer, const char *path, bool is_z_up, lv_inputs *inputs, lv_import *import,
                    lv_error *err);

void lv_import_free(lv_import *import);
