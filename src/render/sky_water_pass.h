// Draws the sky and the sea. Unless the world has a sky of its own, their shaders make their own vertices.
#pragma once

#include "render/model_pass.h"

typedef struct lv_sky_water_pass {
    lv_model_pass *models; // for a world's own sky; else NULL
    lv_gl_setup setup;
    const char *variant; // of the sky's shaders
    GLuint no_vertices;
} lv_sky_water_pass;

void lv_sky_water_pass_open(lv_sky_water_pass *pass, const lv_gl_setup *setup, const lv_terrain *terrain,
                            lv_model_pass *models);
void lv_sky_water_pass_close(lv_sky_water_pass *pass);

// Colours every pixel that nothing has been drawn on.
bool lv_sky_water_pass_draw_sky(const lv_sky_water_pass *pass, const lv_draw_list *list, lv_error *err);

// What of the sky is in front of everything outdoors, such as rain.
bool lv_sky_water_pass_draw_weather(const lv_sky_water_pass *pass, const lv_draw_list *list, lv_error *err);

// Only the surface: the land and sky shaders have coloured what is under it. Blending must be on.
bool lv_sky_water_pass_draw_water(const lv_sky_water_pass *pass, const lv_view *view, lv_error *err);
