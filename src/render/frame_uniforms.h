// The uniforms that all shaders share: the Frame block of shaders/common.glsl.
#pragma once

#include <cglm/types.h>

#include "visibility/draw_list.h"
#include "visibility/terrain_shadow_map.h"
#include "world/world.h"

// The layout is std140. Positions are relative to the eye, with the axes of terrain space.
typedef struct lv_frame_uniforms {
    mat4 to_clip;
    vec4 right, up, forward; // right and up reach the image's edge at one metre ahead
    vec4 sun, sun_colour, ambient, terrain_ambient, indoor_ambient, zenith, tint; // see lv_daylight. sun[3] is shelter
    vec4 haze;                                                                    // colour, and density per metre
    vec4 vertical; // the world's z axis, and the eye's height on it
    vec4 to_sky[3], to_sun[3];
    vec4 cascades[LV_MAX_CASCADES]; // centre, one over the radius, and metres across a texel
    vec4 to_terrain_shadow;         // scale and offset
    vec2 pattern_origin;
    float eye_z;
    float water_z; // far below everything if there is no water
    float pixel_flat, pixel_per_metre;
    float near;                     // 0 for a top-down view
    float fog_start, fog_per_metre; // the game's own fog, which is linear
    float shadow_range, terrain_shadow_softness;
    float slice; // the height of the slicing plane above the eye
} lv_frame_uniforms;

// `lowest` is the terrain's lowest height, where the haze is thickest.
void lv_frame_uniforms_of(const lv_draw_list *list, const lv_terrain *terrain, double lowest,
                          const lv_terrain_shadow_map *shadow_map, lv_frame_uniforms *out);
