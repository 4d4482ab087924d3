// assimp's file callbacks. They accept other spellings of a path, and rewrite files that assimp would misread.
#pragma once

#include <assimp/cfileio.h>

#include "formats/importer/assimp/rewrite.h"

typedef struct lv_assimp_io {
    struct aiFileIO callbacks; // first, so that the callbacks can cast their argument to an lv_assimp_io
    const char *model;
    lv_import_files *files;
    lv_vec3 origin; // subtracted from the model's vertices by lv_recentre
    lv_mtl_maps maps;
    lv_error fault; // the error of the first file that exists but could not be read
} lv_assimp_io;

lv_assimp_io lv_assimp_io_make(const char *model, lv_import_files *files);
void lv_assimp_io_free(lv_assimp_io *io);
