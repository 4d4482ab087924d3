// Draws the sides of the terrain's block (visibility/terrain_sides.h).
#pragma once

#include "render/gl.h"
#include "visibility/draw_list.h"

// Set `setup` and `terrain`, and zero the rest.
typedef struct lv_sides_pass {
    lv_gl_setup setup;
    const lv_terrain *terrain;
    GLuint vao, buffer;
} lv_sides_pass;

void lv_sides_pass_close(lv_sides_pass *pass);
bool lv_sides_pass_draw(lv_sides_pass *pass, const lv_draw_list *list, lv_error *err);
