// The dat files that make up one world.
#pragma once

#include "dat/container.h"

typedef struct lv_dat_files {
    lv_dat *cell;    // where things stand
    lv_dat *portal;  // what they are
    lv_dat *highres; // sharper images; may be NULL
} lv_dat_files;

// `path` is a folder or any one of the files. Partners are found by the game's own names, in any letter case, and
// failing that by what the folder's other .dat files hold. On failure nothing is left open.
bool lv_dat_files_open(lv_dat_files *files, const char *path, lv_log log, lv_error *err);
void lv_dat_files_close(lv_dat_files *files);

// The path of each file, or NULL for one that is not there.
void lv_dat_files_paths(const lv_dat_files *files, const char *paths[3]);

// The file to read an image from, or NULL if neither has it.
const lv_dat *lv_dat_files_with_image(const lv_dat_files *files, uint32_t id);
