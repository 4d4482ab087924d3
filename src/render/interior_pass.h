// Draws a draw list's interiors, after the outdoors. The terrain is not cut for rooms, so this pass hides it with the
// depth and stencil buffers. "Rooms and portals" in docs/architecture.md gives the order.
#pragma once

#include "render/model_pass.h"
#include "render/programs.h"

typedef enum lv_portal_depth { LV_AT_OWN_DEPTH, LV_AT_FAR_DEPTH, LV_PORTAL_DEPTHS } lv_portal_depth;

typedef struct lv_interior_pass {
    lv_gl_setup setup;
    lv_model_pass *models;
    const lv_program *programs[LV_PORTAL_DEPTHS]; // for this frame
    GLuint vao, buffer;                           // created on first use
} lv_interior_pass;

void lv_interior_pass_close(lv_interior_pass *pass);

// Draws the doorways, the rooms seen through them, and any rooms that are in the open. Call it after the opaque outdoor
// geometry and before the blended.
bool lv_interior_pass_draw_from_outside(lv_interior_pass *pass, const lv_draw_list *list, lv_error *err);

// Draws the rooms around the eye, if the eye is indoors. Call it last.
bool lv_interior_pass_draw_from_inside(lv_interior_pass *pass, const lv_draw_list *list, lv_error *err);
