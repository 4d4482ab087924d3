// Draws a draw list's debug lines. They write only colour, and are faint where they are hidden.
#pragma once

#include "render/gl.h"
#include "visibility/draw_list.h"

typedef struct lv_debug_line_pass {
    lv_gl_setup setup;
    GLuint vao, buffer; // created on first use
} lv_debug_line_pass;

bool lv_debug_line_pass_draw(lv_debug_line_pass *pass, const lv_draw_list *list, lv_error *err);
void lv_debug_line_pass_close(lv_debug_line_pass *pass);
