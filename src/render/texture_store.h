// A GPU cache of the models' textures, which are decoded on worker threads.
//
// Each texture has a thumbnail, a 32 x 32 copy that is all that is needed at a distance. Thumbnails are layers of a few
// texture arrays, so any number of them can be drawn in one call. The full texture is loaded only for nearby models.
//
// No function waits. If a texture is not ready, it is requested, and NULL or 0 is returned.
#pragma once

#include "assets/assets.h"
#include "core/cache.h"
#include "core/range_allocator.h"
#include "os/job_queue.h"
#include "render/gl.h"

enum { LV_THUMBNAIL_SIDE = 32 };

enum { LV_SAMPLERS = 2 * LV_WRAPS * LV_WRAPS };

// The kinds of entry in the cache that is shared with the model store, whose models point to thumbnails.
enum { LV_CACHED_MODEL, LV_CACHED_THUMBNAIL, LV_CACHED_TEXTURE };

// A texture id, with its sampler and its alpha cutoff.
typedef struct lv_texture_key lv_texture_key;

typedef struct lv_thumbnail {
    lv_cache_entry entry;
    GLuint array;
    int layer;
    struct lv_texture_array *texture_array;
    bool is_one_pixel; // the texture is one pixel, so it has no larger version
    size_t slot;
} lv_thumbnail;

// The thumbnails that share one sampler.
typedef struct lv_texture_array {
    LV_ARRAY(GLuint) pages;
    lv_range_allocator slots;
} lv_texture_array;

// Its workers hold a pointer to it, so it must not be moved once it is open.
typedef struct lv_texture_store {
    lv_gl_setup setup;
    lv_assets *assets;
    lv_cache *cache;
    lv_job_queue *queue;
    lv_hashmap keys;
    lv_texture_array texture_arrays[LV_SAMPLERS];
    size_t budget; // bytes that this frame may still upload
    bool out_of_memory;
} lv_texture_store;

// The caller closes it even on failure, after freeing the cache.
bool lv_texture_store_open(lv_texture_store *store, const lv_gl_setup *setup, lv_assets *assets, lv_cache *cache,
                           int threads);
void lv_texture_store_close(lv_texture_store *store);

// The key is valid until the store is closed. Returns NULL if out of memory.
const lv_texture_key *lv_texture_store_key(lv_texture_store *store, const lv_material *material);

// Counts an upload against the frame's budget.
void lv_texture_store_spend(lv_texture_store *store, size_t bytes);

lv_thumbnail *lv_texture_store_thumbnail(lv_texture_store *store, const lv_texture_key *key, double distance);

// Returns the full texture, as an array of one layer. A large texture is uploaded over several frames.
GLuint lv_texture_store_full(lv_texture_store *store, const lv_texture_key *key, double distance);

// The cache's destructor for thumbnails and full textures.
void lv_texture_store_destroy_entry(int kind, lv_cache_entry *item);
