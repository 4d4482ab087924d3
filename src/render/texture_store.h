// The textures of models, decoded on worker threads. Each has a thumbnail, which is all that shows from a distance.
// Thumbnails are layers of a few arrays, so any number of them are drawn together. The whole texture is loaded only for
// what is near. Asking never waits: what is not there yet is NULL or 0, and is sent for.
#pragma once

#include "assets/assets.h"
#include "core/cache.h"
#include "core/range_allocator.h"
#include "os/job_queue.h"
#include "render/gl.h"

enum { LV_THUMBNAIL_SIDE = 32 };

enum { LV_SAMPLERS = 2 * LV_WRAPS * LV_WRAPS };

// The kinds in the cache that this shares with the models, which point to thumbnails.
enum { LV_CACHED_MODEL, LV_CACHED_THUMBNAIL, LV_CACHED_TEXTURE };

// A texture, and how it is sampled and cut out.
typedef struct lv_texture_key lv_texture_key;

typedef struct lv_thumbnail {
    lv_cache_entry entry;
    GLuint array;
    int layer;
    struct lv_texture_array *texture_array;
    bool is_all; // the texture is one pixel
    size_t slot;
} lv_thumbnail;

// The thumbnails that have one sampler.
typedef struct lv_texture_array {
    LV_ARRAY(GLuint) pages;
    lv_range_allocator slots;
} lv_texture_array;

// It must stay where it is once it is open.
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

// Good until the store is closed. NULL when memory ran out.
const lv_texture_key *lv_texture_store_key(lv_texture_store *store, const lv_material *material);

// Counts an upload against the allowance.
void lv_texture_store_spend(lv_texture_store *store, size_t bytes);

lv_thumbnail *lv_texture_store_thumbnail(lv_texture_store *store, const lv_texture_key *key, double distance);

// An array of one layer. A large one goes up over several frames.
GLuint lv_texture_store_full(lv_texture_store *store, const lv_texture_key *key, double distance);

// For the cache, with either of its two kinds.
void lv_texture_store_drop(int kind, lv_cache_entry *item);
