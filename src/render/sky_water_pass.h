// Draws the sky and the sea. Their shaders generate their own vertices, except that a dat world's sky is made of
// models.
#pragma once

#include "render/model_pass.h"

typedef struct lv_sky_water_pass {
    lv_model_pass *models; // NULL unless the world has its own sky
    lv_gl_setup setup;
    const lv_terrain *terrain;
    const char *variant; // the macro for the sky's shaders, or NULL
    GLuint empty_vao;
} lv_sky_water_pass;

void lv_sky_water_pass_open(lv_sky_water_pass *pass, const lv_gl_setup *setup, const lv_terrain *terrain,
                            lv_model_pass *models);
void lv_sky_water_pass_close(lv_sky_water_pass *pass);

// Fills every pixel that has not been drawn yet.
bool lv_sky_water_pass_draw_sky(const lv_sky_water_pass *pass, const lv_draw_list *list, lv_error *err);

// Draws the parts of the sky that are in front of the outdoors, such as rain.
bool lv_sky_water_pass_draw_weather(const lv_sky_water_pass *pass, const lv_draw_list *list, lv_error *err);

// Draws only the surface, because the terrain and sky shaders colour what is below it. Blending must be enabled.
bool lv_sky_water_pass_draw_water(const lv_sky_water_pass *pass, const lv_view *view, lv_error *err);
