// The files that an exported scene needs. Those that are not in its folder already are copied into a folder beside it,
// if the allow list admits them. A copy never goes through a link, and replaces only what the scene that is being
// replaced had there.
#pragma once

#include "core/arena.h"
#include "image/raster.h"
#include "os/allow_list.h"
#include "os/inputs.h"
#include "os/output.h"

typedef struct lv_bundle {
    lv_allow_list *allowed;
    const char *folder;     // the scene's: resolved, and ending in a slash
    const char *files;      // the one beside it: absolute, and ending in a slash
    lv_hashmap taken;       // by its path, the source of each copy; and each input, which is never written over
    lv_hashmap replaceable; // the paths that the scene that is being replaced names
    lv_hashmap attempts;    // by name, the last numbered folder that one had to go to
    lv_output_batch copies;
    lv_arena arena;
} lv_bundle;

// The caller frees it even on failure.
bool lv_bundle_open(lv_bundle *bundle, const char *scene, const lv_inputs *inputs, lv_allow_list *allowed,
                    lv_error *err);
void lv_bundle_free(lv_bundle *bundle);

// Each of these gives the path that the scene should have, which is the bundle's own; or NULL on failure.

// Files that find each other by relative paths, and so keep their layout. The result stands for the first. If any is
// refused, all stay where they are.
const char *lv_bundle_add(lv_bundle *bundle, const lv_paths *paths, lv_error *err);

// A file or folder that stays where it is.
const char *lv_bundle_refer(lv_bundle *bundle, const char *path, lv_error *err);

// A 16-bit heightmap that has no file yet.
const char *lv_bundle_add_raster(lv_bundle *bundle, const char *name, const lv_raster *raster, lv_error *err);

// Writes the scene itself. Only then do the copies replace older files.
bool lv_bundle_save(lv_bundle *bundle, const char *scene, lv_output_writer *writer, const void *content, lv_error *err);
