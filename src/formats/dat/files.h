// The dat files that make up one world.
#pragma once

#include "formats/dat/container.h"
#include "os/inputs.h"

enum { LV_DAT_FILES = LV_DAT_HIGHRES + 1 };

// By role. NULL for a file that is not there.
typedef struct lv_dat_paths {
    char *of[LV_DAT_FILES];
} lv_dat_paths;

// `path` is a folder or any one of the files. Partners are found by the game's own names, in any letter case, and
// failing that by what the folder's other .dat files hold. Old files and modern ones are never mixed, and in a folder
// with both the modern ones win. Fails if there is neither a cell nor a portal file. The caller frees the paths even
// on failure.
bool lv_dat_paths_find(lv_dat_paths *paths, const char *path, lv_log log, lv_error *err);
void lv_dat_paths_free(lv_dat_paths *paths);

// Any may be NULL.
typedef struct lv_dat_files {
    lv_dat *cell;    // where things stand
    lv_dat *portal;  // what they are
    lv_dat *highres; // sharper images
} lv_dat_files;

// Zero is the default for each.
typedef struct lv_dat_files_options {
    lv_dat_role needed; // the file that it is an error to lack
    bool no_highres;
    lv_log log;
} lv_dat_files_options;

// Finds the files and opens them. On failure nothing is left open.
bool lv_dat_files_open(lv_dat_files *files, const char *path, const lv_dat_files_options *options, lv_error *err);
void lv_dat_files_close(lv_dat_files *files);

const lv_dat *lv_dat_files_get(const lv_dat_files *files, lv_dat_role role);

// Notes those that are open.
bool lv_dat_files_add_inputs(const lv_dat_files *files, lv_inputs *inputs, lv_error *err);

// What the game calls the file.
const char *lv_dat_default_name(lv_dat_role role, bool is_old);

// The file to read an image from, or NULL if neither has it.
const lv_dat *lv_dat_files_with_image(const lv_dat_files *files, uint32_t id);
