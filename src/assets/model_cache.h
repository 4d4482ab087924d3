// A user's own models, each loaded once however often it is asked for. One that is missing or damaged costs a warning,
// and is a placeholder. Adding is for one thread; after that any number may read.
#pragma once

#include "assets/texture_cache.h"

typedef struct lv_imported_model {
    lv_model model;
    lv_vec3 origin; // as lv_import has it
    bool is_placeholder;
    char *fault;    // why it is one
    lv_paths files; // its own first, unless it has none; then all that it needs. Some may be missing
    char name[];    // as it was first asked for
} lv_imported_model;

// Owned by the registry of assets/assets.h. Zero is empty.
typedef struct lv_model_cache {
    lv_texture_cache textures;
    lv_subprocess importer; // which runs from the first file until lv_subprocess_end
    LV_ARRAY(lv_imported_model *) models;
    lv_hashmap by_key;
} lv_model_cache;

typedef struct lv_model_request {
    const char *name; // as the user wrote it: a path from `folder`
    const char *folder;
    bool is_z_up;
    double scale; // at which it will stand, so that a placeholder can be of a size to be seen
} lv_model_request;

// These are zero only when memory ran out.
lv_model_id lv_model_cache_load(lv_model_cache *model_cache, const lv_model_request *request);

// For a name that is no file, and that the caller could find no model for.
lv_model_id lv_model_cache_placeholder(lv_model_cache *model_cache, const lv_model_request *request,
                                       const lv_error *why);

// Takes over a model that the caller has made, also when it fails.
lv_model_id lv_model_cache_add(lv_model_cache *model_cache, const char *name, lv_model model);

// Leaves the empty model, and its file is read anew if it is asked for. Its id is never given again, because others may
// still hold copies under it.
void lv_model_cache_discard(lv_model_cache *model_cache, lv_model_id id);

// For an id whose source is LV_ASSET_IMPORTED.
static inline const lv_imported_model *lv_model_cache_get(const lv_model_cache *model_cache, lv_model_id id) {
    return model_cache->models.items[lv_asset_key(id)];
}

void lv_model_cache_free(lv_model_cache *model_cache);
