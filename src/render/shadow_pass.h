// Makes what shaders/shadows.glsl reads: the depth of things as the sun sees them, and the land's own shade.
#pragma once

#include "render/model_pass.h"
#include "visibility/terrain_shadow_map.h"

// Set the first three members and leave the rest zero.
typedef struct lv_shadow_pass {
    lv_gl_setup setup;
    lv_model_pass *models;
    const lv_heightfield *heightfield;

    // Made when first needed.
    GLuint framebuffer, depths, shade_texture;
    lv_terrain_shadow_map shadow_map;
} lv_shadow_pass;

// Comes before the frame's uniforms are made, which need the shade's size.
bool lv_shadow_pass_prepare(lv_shadow_pass *pass, const lv_draw_list *list, lv_error *err);

// Leaves its textures bound, and some other framebuffer.
bool lv_shadow_pass_draw(lv_shadow_pass *pass, const lv_draw_list *list, lv_error *err);

void lv_shadow_pass_close(lv_shadow_pass *pass);
