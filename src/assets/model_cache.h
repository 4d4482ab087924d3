// The cache of imported models. Each file is loaded once, however often it is requested. A missing or damaged file
// gives one warning, and a placeholder cube takes its place. Changing the cache needs exclusive access; any number of
// threads may read it.
//
//     lv_model_cache *cache = lv_assets_begin_import(assets, NULL, log);
//     lv_model_id id = lv_model_cache_load(cache, &(lv_model_request){.name = "mill.glb", .folder = ".", .scale = 1});
//     lv_assets_end_import(assets);
#pragma once

#include "assets/texture_cache.h"

typedef struct lv_imported_model {
    lv_model model;
    lv_vec3 origin; // see lv_import.origin
    bool is_placeholder;
    char *fault;    // why it is a placeholder
    lv_paths files; // the model file, if there is one, then those that it refers to. Some may be missing
    char name[];    // as in the first request for it
} lv_imported_model;

// Owned by the registry of assets/assets.h. A zeroed cache is empty.
typedef struct lv_model_cache {
    lv_texture_cache textures;
    lv_subprocess importer; // runs from the first load until lv_subprocess_end
    LV_ARRAY(lv_imported_model *) models;
    lv_hashmap by_key;
} lv_model_cache;

typedef struct lv_model_request {
    const char *name; // as the user wrote it: a path relative to `folder`
    const char *folder;
    bool is_z_up;
    double scale;     // of the instance, so that a placeholder can be given a visible size
    bool is_required; // the caller treats a placeholder as an error, so there is no warning about it
} lv_model_request;

// Loads a model file, or finds it in the cache. This and the next two functions return zero only when memory ran out.
lv_model_id lv_model_cache_load(lv_model_cache *cache, const lv_model_request *request);

// Adds a placeholder for a name that is not a path and that the caller could not resolve, such as "builtin:nothing".
// `why` is logged as a warning.
lv_model_id lv_model_cache_placeholder(lv_model_cache *cache, const lv_model_request *request, const lv_error *why);

// Adds a generated model. Takes ownership of it, also when it fails.
lv_model_id lv_model_cache_add(lv_model_cache *cache, const char *name, lv_model model);

// Empties a model, so that the next request reads its file again. The id is never reused, because other caches may
// still hold data under it.
void lv_model_cache_discard(lv_model_cache *cache, lv_model_id id);

// For an id whose source is LV_ASSET_IMPORTED.
static inline const lv_imported_model *lv_model_cache_get(const lv_model_cache *cache, lv_model_id id) {
    return cache->models.items[lv_asset_key(id)];
}

void lv_model_cache_free(lv_model_cache *cache);
