// Makes the textures that shaders/shadows.glsl reads: the cascaded shadow maps of instances, and the terrain's own
// shadow map.
#pragma once

#include "render/model_pass.h"
#include "visibility/terrain_shadow_map.h"

typedef struct lv_shadow_pass {
    lv_gl_setup setup;
    lv_model_pass *models;
    const lv_heightfield *heightfield;

    // Created on first use.
    GLuint framebuffer, depths, terrain_shadow_texture;
    lv_terrain_shadow_map shadow_map;

    // Hashes of what the last frame drew: where the cascades lay, and the casters in each, or 0 if that is not known.
    uint64_t placement, contents[LV_MAX_CASCADES];
} lv_shadow_pass;

// Follows a change of the heights within a rectangle.
void lv_shadow_pass_update(lv_shadow_pass *pass, lv_rect changed);

// Updates the terrain's shadow map. Call it before building the frame's uniforms, which need the map's size.
bool lv_shadow_pass_prepare(lv_shadow_pass *pass, const lv_draw_list *list, lv_error *err);

// Draws the cascades, except those that would come out as they are. It leaves its textures and its own framebuffer
// bound.
bool lv_shadow_pass_draw(lv_shadow_pass *pass, const lv_draw_list *list, lv_error *err);

void lv_shadow_pass_close(lv_shadow_pass *pass);
