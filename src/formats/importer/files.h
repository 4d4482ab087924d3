// The files of one model. Each is read once, and the program is told of each that is looked for.
#pragma once

#include "formats/model/protocol.h"
#include "os/subprocess.h"

typedef struct lv_import_file {
    lv_bytes bytes;   // which a NUL follows. An OBJ, MTL or glTF is normalised text
    uint32_t number;  // among those that were there, from 1
    bool is_prepared; // for assimp
    char path[];
} lv_import_file;

typedef struct lv_import_files {
    lv_resource_limits *limits;
    FILE *out;
    lv_hashmap by_path;
    uint32_t found;
} lv_import_files;

// Errors name the file.
lv_import_file *lv_import_files_load(lv_import_files *files, const char *path, lv_error *err);

void lv_import_files_free(lv_import_files *files);
