// Draws buildings, rooms, objects and scenery, with all copies of a model in one call for each material, and the
// models of a world's own sky.
#pragma once

#include "draw/draw_list.h"
#include "render/model_store.h"

// A shader that can discard, or reads a second texture, is slower even when it need not, so each has its own.
typedef enum lv_model_stage {
    LV_STAGE_SOLID,
    LV_STAGE_DETAILED,
    LV_STAGE_CUT_OUT,
    LV_STAGE_BLENDED,
    LV_STAGES
} lv_model_stage;

typedef enum lv_lighting { LV_LIT_OUTDOORS, LV_LIT_INDOORS, LV_LIT_AS_SKY, LV_LIGHTINGS } lv_lighting;

// Some items of a draw list. Those that are not things are passed over.
typedef struct lv_model_batch {
    const lv_view *view;
    lv_lighting lighting;
    const lv_draw_item *items;
    size_t count;
} lv_model_batch;

typedef struct lv_model_copy {
    double depth; // only of one that is blended
    lv_gpu_model *model;
    const lv_draw_thing *placed;
} lv_model_copy;

typedef struct lv_model_pass {
    lv_model_store store;
    GLuint programs[LV_LIGHTINGS][LV_STAGES]; // each built when first needed
    GLuint instance_buffer;
    lv_gl_list lights;

    // For one batch. The arrays are kept for their memory.
    size_t queued_indices;
    LV_ARRAY(lv_model_copy) copies;
    LV_ARRAY(lv_instance) instances;
} lv_model_pass;

void lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, const lv_world *world);
void lv_model_pass_close(lv_model_pass *pass);

// Must come before anything of the list is lit as indoors.
bool lv_model_pass_set_lights(lv_model_pass *pass, const lv_draw_list *list, lv_error *err);

// Everything that hides what is behind it.
bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_model_batch *batch, lv_error *err);

// The rest, far to near. Blending must be on.
bool lv_model_pass_draw_blended(lv_model_pass *pass, const lv_model_batch *batch, lv_error *err);

// At the far depth, which it does not write. Blending must be on.
bool lv_model_pass_draw_sky(lv_model_pass *pass, const lv_view *view, const lv_draw_sky *sky, lv_error *err);
