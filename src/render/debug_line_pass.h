// Draws the lines of a list's markup. They leave depth and probes as they are.
#pragma once

#include "render/gl.h"
#include "visibility/draw_list.h"

// Set the first member and leave the rest zero.
typedef struct lv_debug_line_pass {
    lv_gl_setup setup;
    GLuint layout, buffer; // made when first needed
} lv_debug_line_pass;

bool lv_debug_line_pass_draw(lv_debug_line_pass *pass, const lv_draw_list *list, lv_error *err);
void lv_debug_line_pass_close(lv_debug_line_pass *pass);
