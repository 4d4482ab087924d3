// Loads the files that make up one model. Each is read once, and every path that is looked for is reported to the main
// program, which can then watch it for changes.
#pragma once

#include "formats/model/protocol.h"
#include "os/subprocess.h"

typedef struct lv_import_file {
    lv_bytes bytes;   // followed by a NUL. OBJ, MTL and glTF text is normalised to UTF-8
    uint32_t number;  // its position among the files that exist, from 1
    bool is_prepared; // assimp/io.c has rewritten it
    char path[];
} lv_import_file;

typedef struct lv_import_files {
    lv_resource_limits *limits;
    FILE *out;
    lv_hashmap by_path;
    uint32_t found; // how many of the files existed
} lv_import_files;

// Returns a file, which `files` owns. NULL on failure, and the error names the file.
lv_import_file *lv_import_files_load(lv_import_files *files, const char *path, lv_error *err);

void lv_import_files_free(lv_import_files *files);
