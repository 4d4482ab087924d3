// Draws buildings, rooms, objects, scenery, particles and sky models. Models not yet uploaded are skipped.
#pragma once

#include "render/batch_queue.h"

// A range of a draw list's items. Those that are not instances are skipped.
typedef struct lv_item_range {
    const lv_view *view;
    lv_lighting lighting;
    const lv_draw_item *items;
    size_t count;
} lv_item_range;

typedef struct lv_model_instance {
    double depth; // the sort key of a blended instance
    lv_gpu_mesh *mesh;
    const lv_draw_instance *placed;
} lv_model_instance;

// It holds pointers to its own members, so it must not be moved once it is open.
typedef struct lv_model_pass {
    lv_model_store store;
    lv_batch_queue queue;
    lv_gl_buffer_texture lights;
    bool draws_wireframe; // draw a wireframe over opaque geometry

    // Scratch arrays, reused between draws.
    LV_ARRAY(lv_model_instance) items;
    LV_ARRAY(lv_gpu_instance) instances;
} lv_model_pass;

// The caller closes the pass even on failure.
bool lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget,
                        lv_error *err);
void lv_model_pass_close(lv_model_pass *pass);

// Uploads the list's lights. Call it before drawing anything with indoor lighting.
bool lv_model_pass_set_lights(lv_model_pass *pass, const lv_draw_list *list, lv_error *err);

// Draws the opaque and alpha-tested submeshes.
bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_item_range *range, lv_error *err);

// Draws the depth of every shadow caster in one of the list's cascades.
bool lv_model_pass_draw_casters(lv_model_pass *pass, const lv_draw_list *list, int cascade, lv_error *err);

// Draws the blended submeshes, back to front. Blending must be enabled.
bool lv_model_pass_draw_blended(lv_model_pass *pass, const lv_item_range *range, lv_error *err);

// Draws particles into the colour alone, with one call for each mesh. Those of one mesh go back to front. Blending must
// be enabled.
bool lv_model_pass_draw_particles(lv_model_pass *pass, const lv_item_range *range, lv_error *err);

// Draws a sky mesh at the far plane, without writing depth. Blending must be enabled.
bool lv_model_pass_draw_sky(lv_model_pass *pass, const lv_view *view, const lv_draw_sky *sky, lv_error *err);
