// A user's own models, each loaded once however often it is asked for. One that is missing or damaged costs a warning,
// and is a placeholder. Adding is for one thread; after that any number may read.
#pragma once

#include "assets/texture_cache.h"

typedef struct lv_shelf_model {
    lv_model model;
    lv_vec3 origin; // as lv_import has it
    bool is_placeholder;
    char *fault;    // why it is one
    lv_paths files; // its own first, unless it has none; then all that it needs. Some may be missing
    char name[];    // as it was first asked for
} lv_shelf_model;

// Set up the swatches and perhaps the importer, and leave the rest zero.
typedef struct lv_shelf {
    lv_swatches swatches;
    lv_isolation importer; // which runs from the first file until lv_isolation_end
    LV_ARRAY(lv_shelf_model *) models;
    lv_map by_key;
} lv_shelf;

typedef struct lv_shelf_request {
    const char *name; // as the user wrote it: a path from `folder`
    const char *folder;
    bool is_z_up;
    double scale; // at which it will stand, so that a placeholder can be of a size to be seen
} lv_shelf_request;

// These are zero only when memory ran out.
lv_model_id lv_shelf_load(lv_shelf *shelf, const lv_shelf_request *request);

// For a name that is no file, and that the caller could find no model for.
lv_model_id lv_shelf_placeholder(lv_shelf *shelf, const lv_shelf_request *request, const lv_error *why);

// Takes over a model that the caller has made, also when it fails.
lv_model_id lv_shelf_keep(lv_shelf *shelf, const char *name, lv_model model);

// Leaves the empty model, and its file is read anew if it is asked for. Its id is never given again, because others may
// still hold copies under it.
void lv_shelf_discard(lv_shelf *shelf, lv_model_id id);

// For an id that has LV_IMPORTED_BIT.
static inline const lv_shelf_model *lv_shelf_get(const lv_shelf *shelf, lv_model_id id) {
    return shelf->models.items[id ^ LV_IMPORTED_BIT];
}

void lv_shelf_free(lv_shelf *shelf);
