// Draws the sky and the sea. Their shaders make their own vertices.
#pragma once

#include "draw/camera.h"
#include "render/gl.h"

typedef struct lv_backdrop_pass {
    GLuint sky, water, no_vertices;
} lv_backdrop_pass;

// The caller closes the pass even on failure.
bool lv_backdrop_pass_open(lv_backdrop_pass *pass, const lv_gl_setup *setup, bool has_water, lv_error *err);
void lv_backdrop_pass_close(lv_backdrop_pass *pass);

// Colours every pixel that nothing has been drawn on.
void lv_backdrop_pass_draw_sky(const lv_backdrop_pass *pass);

// Only the surface: the land and sky shaders have coloured what is under it. Blending must be on.
void lv_backdrop_pass_draw_water(const lv_backdrop_pass *pass, const lv_view *view);
