// A GPU cache of the models that recent frames have drawn. A model is uploaded with all its LODs and their thumbnails
// at once, so that it never blinks when its LOD changes.
#pragma once

#include "core/budget.h"
#include "render/batch_list.h"
#include "render/mesh_pool.h"
#include "render/texture_store.h"

// Bytes that a streamed frame may upload. The model that crosses the limit is still finished.
enum { LV_UPLOAD_BUDGET = 4 << 20 };

// A submesh's texture, which is drawn from its thumbnail at a distance. Zero means no texture.
typedef struct lv_gpu_texture {
    const lv_texture_key *key;
    lv_thumbnail *thumbnail;
    GLuint name; // what this frame binds: the full texture, or the thumbnail's array
} lv_gpu_texture;

typedef struct lv_gpu_submesh {
    lv_material material;
    lv_span indices;
    double metres_per_repeat;      // the average size of one repeat of its texture
    lv_gpu_texture base, emissive; // `emissive` is zero unless the material has an emissive colour
    const lv_texture_key *detail_key;
    GLuint detail; // what this frame binds, or 0
} lv_gpu_submesh;

typedef struct lv_gpu_mesh {
    lv_pool_range range;
    size_t submesh_count;
    lv_gpu_submesh *submeshes;
} lv_gpu_mesh;

// It holds pointers to its own members, so it must not be moved once it is open.
typedef struct lv_model_store {
    lv_cache cache;
    lv_texture_store textures;
    lv_mesh_pool pool;
    LV_ARRAY(lv_gpu_mesh *) meshes; // for each of the batch list's meshes: its copy, or NULL if that is not ready
    size_t misses;
} lv_model_store;

// The caller closes it even on failure.
bool lv_model_store_open(lv_model_store *store, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget);
void lv_model_store_close(lv_model_store *store);

// Begins a frame, and uploads the batches' models. With `is_streamed` it never waits and keeps to LV_UPLOAD_BUDGET, so
// some models may not be ready. Returns false if out of memory.
bool lv_model_store_prepare(lv_model_store *store, const lv_batch_list *batches, bool is_streamed);
