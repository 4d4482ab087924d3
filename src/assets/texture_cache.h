// The cache of imported textures. Each image is decoded once. A missing or damaged image gives one warning, and a
// placeholder takes its place. Changing the cache needs exclusive access; any number of threads may read it.
#pragma once

#include "formats/model/import.h"

enum { LV_TEXTURE_CACHE_MAX_MIB = 4096 }; // for all the decoded images together

typedef struct lv_imported_texture {
    lv_image image;
    lv_texture_id id;
    size_t opaque_pixels;      // with an alpha of 255
    size_t translucent_pixels; // neither nearly opaque nor nearly transparent
} lv_imported_texture;

// A zeroed cache is empty. `inputs` and `log` are set only between lv_assets_begin_import and lv_assets_end_import.
typedef struct lv_texture_cache {
    lv_inputs *inputs;
    lv_log log;
    LV_ARRAY(lv_imported_texture *) all;
    lv_hashmap by_key;
    lv_hashmap faults; // error messages, by the hash of the faulty file's path
    size_t bytes;
} lv_texture_cache;

// The next four functions return NULL only when memory ran out. The cache owns the result.

// A magenta chequer.
const lv_imported_texture *lv_texture_cache_placeholder(lv_texture_cache *textures);

const lv_imported_texture *lv_texture_cache_load_file(lv_texture_cache *textures, const char *path);

// Loads an image that a model refers to. An external image is searched for beside the model's other files, and its path
// is added to `used`.
const lv_imported_texture *lv_texture_cache_load_for_model(lv_texture_cache *textures, const char *model,
                                                           const lv_import *import, const lv_import_image *image,
                                                           lv_paths *used);

// Combines a colour texture (white if NULL) with an opacity map. Opacity is the mask's alpha if it has any
// transparency, and otherwise its brightness. If `transmission` is above zero, opacity is 1 - transmission * the mask's
// red.
const lv_imported_texture *lv_texture_cache_masked(lv_texture_cache *textures, const lv_imported_texture *colour,
                                                   const lv_imported_texture *mask, double transmission);

// The error that made a placeholder of this image file, or of an image embedded in this model file. NULL if there was
// none.
const char *lv_texture_cache_fault(const lv_texture_cache *textures, const char *path);

// The id to use when the texture's alpha matters. Under this id, transparent pixels take the image's mean colour, so
// that filtering leaves no dark fringe.
lv_texture_id lv_imported_texture_alpha_test_id(const lv_imported_texture *texture);

// For an id whose source is LV_ASSET_IMPORTED.
static inline const lv_imported_texture *lv_texture_cache_get(const lv_texture_cache *textures, lv_texture_id id) {
    return textures->all.items[(uint32_t)id];
}

// Copies the texture's image for the caller to free.
bool lv_texture_cache_image(const lv_texture_cache *textures, lv_texture_id id, lv_image *image, lv_error *err);

void lv_texture_cache_free(lv_texture_cache *textures);
