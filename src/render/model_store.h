// The models that recent frames have drawn, in GL and within a budget. A model goes up with all its levels and their
// thumbnails at once, so that it never blinks when it changes level.
#pragma once

#include "core/budget.h"
#include "render/mesh_pool.h"
#include "render/texture_store.h"
#include "visibility/draw_list.h"

// Bytes that a streamed frame uploads. It finishes the model that takes it past this.
enum { LV_UPLOAD_BUDGET = 4 << 20 };

// A texture that shows as its thumbnail from a distance. Zero is none.
typedef struct lv_gpu_texture {
    const lv_texture_key *key;
    lv_thumbnail *thumbnail;
    GLuint name; // for this frame: of the whole texture, or of the thumbnail's array
} lv_gpu_texture;

typedef struct lv_gpu_submesh {
    lv_material material;
    lv_span indices;
    double metres_a_repeat;        // of its texture, on average
    lv_gpu_texture base, emissive; // the second is zero unless the material has an emissive colour
    const lv_texture_key *detail_key;
    GLuint detail; // for this frame. It may be 0
} lv_gpu_submesh;

typedef struct lv_gpu_mesh {
    lv_pool_place place;
    double reach; // from its origin
    bool has_blended;
    size_t submesh_count;
    lv_gpu_submesh *submeshes;

    // For one frame: the nearest that any copy comes, and the most pixels that a metre of it spans. 0 if it has none.
    double distance, pixels_a_metre;

    // For one batch.
    lv_span instances; // in its buffer of instances
    struct lv_gpu_mesh *next_in_batch;
} lv_gpu_mesh;

// It must stay where it is once it is open.
typedef struct lv_model_store {
    lv_cache cache;
    lv_texture_store textures;
    lv_mesh_pool pool;
    LV_ARRAY(lv_gpu_mesh *) in_use;
    size_t misses;
} lv_model_store;

// The caller closes it even on failure.
bool lv_model_store_open(lv_model_store *store, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget);
void lv_model_store_close(lv_model_store *store);

// Begins a frame, and makes the list's models ready. With `is_streamed` it waits for nothing and keeps to the
// allowance, so some may not be. False when memory ran out.
bool lv_model_store_prepare(lv_model_store *store, const lv_draw_list *list, bool is_streamed);

// One of the list's meshes, or NULL if it is not ready.
lv_gpu_mesh *lv_model_store_find(const lv_model_store *store, lv_model_id id, const lv_model *mesh);
