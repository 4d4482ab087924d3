// Draws the interiors of a draw list, once the outdoors is there. It keeps the uncut terrain out of them with the
// depth and stencil buffers.
#pragma once

#include "render/model_pass.h"
#include "render/programs.h"

typedef enum lv_portal_depth { LV_AT_OWN_DEPTH, LV_AT_FAR_DEPTH, LV_PORTAL_DEPTHS } lv_portal_depth;

// Set the first two members and leave the rest zero.
typedef struct lv_interior_pass {
    lv_gl_setup setup;
    lv_model_pass *models;
    const lv_program *programs[LV_PORTAL_DEPTHS]; // for this frame
    GLuint layout, buffer;                        // made when first needed
} lv_interior_pass;

void lv_interior_pass_close(lv_interior_pass *pass);

// The doorways, shut or looked into, and any rooms that lie in the open. It comes after all that is opaque outdoors,
// and before what is blended.
bool lv_interior_pass_draw_from_outside(lv_interior_pass *pass, const lv_draw_list *list, lv_error *err);

// The rooms round the eye, if it is indoors. It comes last.
bool lv_interior_pass_draw_from_inside(lv_interior_pass *pass, const lv_draw_list *list, lv_error *err);
