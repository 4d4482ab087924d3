// A bundle: the files that an exported scene needs. Files outside the scene's folder are copied into NAME_files/ beside
// it, if the allow list permits. A copy is never written through a symbolic link, and overwrites only files that the
// scene being replaced referred to.
#pragma once

#include "core/arena.h"
#include "image/raster.h"
#include "os/allow_list.h"
#include "os/inputs.h"
#include "os/output.h"

typedef struct lv_bundle {
    lv_allow_list *allowed;
    const char *folder;     // the scene's folder: resolved, and ending in a slash
    const char *files;      // the folder for the copies: absolute, and ending in a slash
    lv_hashmap taken;       // by target path, the source of each copy; also each input, which is never overwritten
    lv_hashmap replaceable; // the paths that the scene being replaced refers to
    lv_hashmap attempts;    // by file name, the last numbered subfolder that was needed
    lv_output_batch copies;
    lv_arena arena;
} lv_bundle;

// The caller frees the bundle even on failure.
bool lv_bundle_open(lv_bundle *bundle, const char *scene, const lv_inputs *inputs, lv_allow_list *allowed,
                    lv_error *err);
void lv_bundle_free(lv_bundle *bundle);

// Copies files that belong together, and sets the paths to write for the first `count`. These are NULL if the files
// stay where they are, as in lv_bundle_add.
bool lv_bundle_copy(lv_bundle *bundle, const lv_paths *paths, size_t count, const char **written, lv_error *err);

// The next three functions return the path to write in the scene, which the bundle owns, or NULL on failure.

// Adds files that refer to each other by relative paths, and keeps their layout. The result is for the first file. If
// the allow list refuses any of them, none is copied.
const char *lv_bundle_add(lv_bundle *bundle, const lv_paths *paths, lv_error *err);

// Refers to a file or folder without copying it.
const char *lv_bundle_refer(lv_bundle *bundle, const char *path, lv_error *err);

// Adds a 16-bit heightmap that has no file yet.
const char *lv_bundle_add_raster(lv_bundle *bundle, const char *name, const lv_raster *raster, lv_error *err);

// Writes the scene file. The copies replace older files only once that has succeeded.
bool lv_bundle_save(lv_bundle *bundle, const char *scene, lv_output_writer *writer, const void *content, lv_error *err);
