// Draws the buildings, objects and scenery of a draw list, with all copies of a model in one call for each material.
#pragma once

#include "draw/draw_list.h"
#include "render/model_store.h"

// A shader that can discard is slower even when it does not, so solid parts have their own.
typedef enum lv_model_stage { LV_STAGE_SOLID, LV_STAGE_CUT_OUT, LV_STAGE_BLENDED, LV_STAGES } lv_model_stage;

typedef struct lv_blended_copy {
    double depth;
    const lv_gpu_model *model;
    size_t instance;
} lv_blended_copy;

typedef struct lv_model_pass {
    lv_model_store store;
    GLuint programs[LV_STAGES]; // each built when first needed
    GLuint instance_buffer;
    lv_gpu_model *batches; // the models of this frame, linked in the order that the list first names them
    LV_ARRAY(lv_blended_copy) blended;
} lv_model_pass;

void lv_model_pass_open(lv_model_pass *pass, const lv_gl_setup *setup, const lv_world *world);
void lv_model_pass_close(lv_model_pass *pass);

// Everything that hides what is behind it.
bool lv_model_pass_draw_opaque(lv_model_pass *pass, const lv_draw_list *list, lv_error *err);

// The rest of the same list, far to near. Blending must be on.
bool lv_model_pass_draw_blended(lv_model_pass *pass, lv_error *err);
