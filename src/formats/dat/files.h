// Finding and opening the dat files that make up one world: the cell file, the portal file and the optional
// high-resolution file.
#pragma once

#include "formats/dat/container.h"
#include "os/inputs.h"

enum { LV_DAT_FILES = LV_DAT_HIGHRES + 1 };

// Indexed by lv_dat_role. A path is NULL if that file was not found.
typedef struct lv_dat_paths {
    char *of[LV_DAT_FILES];
} lv_dat_paths;

// `path` is a folder or any one of the files. The other files are found by the game's own names, in any letter case, or
// failing that by the headers of the folder's other .dat files. Old and modern files are never mixed, and the modern
// ones are used if a folder has both. Fails if there is neither a cell nor a portal file. The caller frees the paths
// even on failure.
bool lv_dat_paths_find(lv_dat_paths *paths, const char *path, lv_log log, lv_error *err);
void lv_dat_paths_free(lv_dat_paths *paths);

// Each file is NULL if it is not open.
typedef struct lv_dat_files {
    lv_dat *cell;    // terrain, rooms and object positions
    lv_dat *portal;  // meshes, textures and the Region
    lv_dat *highres; // high-resolution textures
} lv_dat_files;

// Zero is the default for each member.
typedef struct lv_dat_files_options {
    lv_dat_role needed; // opening fails without this file. With LV_DAT_OTHER, either a cell or a portal file will do
    bool no_highres;
    lv_log log;
} lv_dat_files_options;

// Finds the files and opens them. On failure nothing is left open.
bool lv_dat_files_open(lv_dat_files *files, const char *path, const lv_dat_files_options *options, lv_error *err);
void lv_dat_files_close(lv_dat_files *files);

const lv_dat *lv_dat_files_get(const lv_dat_files *files, lv_dat_role role);

// Adds the open files to `inputs`.
bool lv_dat_files_add_inputs(const lv_dat_files *files, lv_inputs *inputs, lv_error *err);

// Returns "cell", "portal", "highres" or "other".
const char *lv_dat_role_name(lv_dat_role role);

// Returns the game's own name for a file.
const char *lv_dat_default_name(lv_dat_role role, bool is_old);

// Returns the file to read an image from, preferring the high-resolution one. NULL if neither file has the image.
const lv_dat *lv_dat_files_with_image(const lv_dat_files *files, uint32_t id);

// Returns the file that has a record, or NULL. Only an image is looked for in the high-resolution file.
const lv_dat *lv_dat_files_with(const lv_dat_files *files, lv_dat_key key);
