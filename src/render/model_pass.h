// Draws the batches of buildings, rooms, objects, scenery, particles and sky models. Models not yet uploaded are
// skipped.
#pragma once

#include "render/batch_queue.h"

// It holds pointers to its own members, so it must not be moved once it is open.
typedef struct lv_model_pass {
    lv_model_store store;
    lv_batch_queue queue;
    lv_gl_buffer_texture lights;
    const lv_batch_list *batches; // of the current frame
} lv_model_pass;

// The caller closes the pass even on failure.
bool lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget,
                        lv_error *err);
void lv_model_pass_close(lv_model_pass *pass);

// Begins a frame, and uploads its models and instances. `is_streamed` is as in lv_draw_options.
bool lv_model_pass_prepare(lv_model_pass *pass, const lv_draw_list *list, const lv_batch_list *batches,
                           bool is_streamed, lv_error *err);

// The GPU copy of a batch's mesh, or NULL if it is not ready.
static inline const lv_gpu_mesh *lv_model_pass_mesh_of(const lv_model_pass *pass, size_t batch) {
    return pass->store.meshes.items[pass->batches->batches.items[batch].mesh];
}

// Uploads the list's lights. Call it before drawing anything with indoor lighting.
bool lv_model_pass_set_lights(lv_model_pass *pass, const lv_draw_list *list, lv_error *err);

// Draws a range of the frame's batches.
bool lv_model_pass_draw(lv_model_pass *pass, lv_span batches, lv_lighting lighting, lv_error *err);

// Draws the opaque and alpha-tested submeshes, and any wireframe over them.
bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_batch_group *group, lv_lighting lighting, lv_error *err);

// Draws the blended submeshes, and then the particles into the colour alone. Blending must be enabled.
bool lv_model_pass_draw_blended(lv_model_pass *pass, const lv_batch_group *group, lv_lighting lighting, lv_error *err);

// Draws one of the list's sky meshes at the far plane, without writing depth. Blending must be enabled.
bool lv_model_pass_draw_sky(lv_model_pass *pass, const lv_draw_list *list, size_t index, lv_error *err);
