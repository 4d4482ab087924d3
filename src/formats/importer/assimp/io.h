// How assimp gets at files: by any spelling of their path, and rewritten where it would misread them.
#pragma once

#include <assimp/cfileio.h>

#include "formats/importer/assimp/rewrite.h"

typedef struct lv_assimp_io {
    struct aiFileIO callbacks; // first, so that a pointer to it is one to this
    const char *model;
    lv_import_files *files;
    lv_vec3 origin; // that has been taken off the model's vertices
    lv_mtl_maps maps;
    lv_error fault; // of the first file that is there and could not be read
} lv_assimp_io;

lv_assimp_io lv_assimp_io_make(const char *model, lv_import_files *files);
void lv_assimp_io_free(lv_assimp_io *io);
