// Draws buildings, rooms, objects and scenery, and the models of a world's own sky. What is not ready is left out.
#pragma once

#include "render/batch_queue.h"

// Some items of a draw list. Those that are not things are passed over.
typedef struct lv_item_range {
    const lv_view *view;
    lv_lighting lighting;
    const lv_draw_item *items;
    size_t count;
} lv_item_range;

typedef struct lv_model_instance {
    double depth; // only of one that is blended
    lv_gpu_mesh *mesh;
    const lv_draw_instance *placed;
} lv_model_instance;

// It must stay where it is once it is open.
typedef struct lv_model_pass {
    lv_model_store store;
    lv_batch_queue queue;
    lv_gl_list lights;
    bool has_wires; // the edges of what is opaque are drawn over it

    // For one batch. They are kept for their memory.
    LV_ARRAY(lv_model_instance) items;
    LV_ARRAY(lv_gpu_instance) instances;
} lv_model_pass;

// The caller closes the pass even on failure.
bool lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, lv_assets *assets, lv_budget budget,
                        lv_error *err);
void lv_model_pass_close(lv_model_pass *pass);

// Must come before anything of the list is lit as indoors.
bool lv_model_pass_set_lights(lv_model_pass *pass, const lv_draw_list *list, lv_error *err);

// Everything that hides what is behind it.
bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_item_range *batch, lv_error *err);

// The depth of all that casts a shadow in one of the list's cascades.
bool lv_model_pass_draw_casters(lv_model_pass *pass, const lv_draw_list *list, int cascade, lv_error *err);

// The rest, far to near. Blending must be on.
bool lv_model_pass_draw_blended(lv_model_pass *pass, const lv_item_range *batch, lv_error *err);

// At the far depth, which it does not write. Blending must be on.
bool lv_model_pass_draw_sky(lv_model_pass *pass, const lv_view *view, const lv_draw_sky *sky, lv_error *err);
