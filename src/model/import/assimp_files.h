// How assimp gets at files: by any spelling of their path, with text in any encoding, and each one reported.
// This runs in the isolated process.
#pragma once

#include <assimp/cfileio.h>

#include "base/isolate.h"
#include "model/import/wire.h"

typedef struct lv_assimp_files {
    struct aiFileIO io; // first, so that a pointer to it is one to this
    const char *model;
    lv_allowance *allowance;
    FILE *out;
    lv_map contents; // lv_bytes by path
    lv_error fault;  // of the first file that is there and could not be read
} lv_assimp_files;

lv_assimp_files lv_assimp_files_make(const char *model, lv_allowance *allowance, FILE *out);
void lv_assimp_files_free(lv_assimp_files *files);
