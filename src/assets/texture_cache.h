// The textures of a user's own files, each decoded once. One that is missing or damaged costs a warning, and is the
// placeholder. Adding is for one thread; after that any number may read.
#pragma once

#include "formats/model/import.h"

enum { LV_TEXTURE_CACHE_MAX_MIB = 4096 }; // of them all, decoded

typedef struct lv_imported_texture {
    lv_image image;
    lv_texture_id id;
    size_t solid, faint; // pixels that are wholly opaque; and neither nearly that nor nearly clear
} lv_imported_texture;

// Zero is empty. `inputs` and `log` are set only between lv_assets_begin_import and lv_assets_end_import.
typedef struct lv_texture_cache {
    lv_inputs *inputs;
    lv_log log;
    LV_ARRAY(lv_imported_texture *) all;
    lv_hashmap by_key;
    lv_hashmap faults; // text, by the file that is to blame
    size_t bytes;
} lv_texture_cache;

// These are NULL only when memory ran out.

// A magenta chequer.
const lv_imported_texture *lv_texture_cache_placeholder(lv_texture_cache *textures);

const lv_imported_texture *lv_texture_cache_load_file(lv_texture_cache *textures, const char *path);

// One that a model names. A file is looked for beside the model's other files, and its path is added to `used`.
const lv_imported_texture *lv_texture_cache_load_for_model(lv_texture_cache *textures, const char *model,
                                                           const lv_import *import, const lv_import_image *image,
                                                           lv_paths *used);

// `colour`, or else white, with the opacity that `mask` has as its alpha, or else as its brightness. With any
// `transmission`, the opacity is one minus that times the mask's red.
const lv_imported_texture *lv_texture_cache_masked(lv_texture_cache *textures, const lv_imported_texture *colour,
                                                   const lv_imported_texture *mask, double transmission);

// Why a texture had to be done without: one that is this file, or that is embedded in it. NULL if none had.
const char *lv_texture_cache_fault(const lv_texture_cache *textures, const char *path);

// The id of a swatch where its alpha counts.
lv_texture_id lv_imported_texture_alpha_test_id(const lv_imported_texture *texture);

// For an id whose source is LV_ASSET_IMPORTED.
static inline const lv_imported_texture *lv_texture_cache_get(const lv_texture_cache *textures, lv_texture_id id) {
    return textures->all.items[(uint32_t)id];
}

// A copy for the caller to free.
bool lv_texture_cache_image(const lv_texture_cache *textures, lv_texture_id id, lv_image *image, lv_error *err);

void lv_texture_cache_free(lv_texture_cache *textures);
