// The shadow that the land casts on itself and on what stands on it, all over the map. It is worked out from heights,
// and no drawn triangle is ever compared with it, so it cannot make the ground or a floor flicker.
#pragma once

#include "terrain/heightfield.h"

typedef struct lv_terrain_shadow_texel {
    float ground;
    float depth; // how far above the ground the shadow reaches; negative in the sun
} lv_terrain_shadow_texel;

// The south row is first, and the outer texels lie on the map's edges. Zero is none.
typedef struct lv_terrain_shadow_map {
    lv_rect map;
    int cols, rows;
    lv_vec2 step; // metres between texels
    lv_terrain_shadow_texel *texels;
    lv_vec3 sun; // that the depths are for
} lv_terrain_shadow_map;

// Reads the heights. False when memory ran out.
bool lv_terrain_shadow_map_make(lv_terrain_shadow_map *shadow_map, const lv_heightfield *heightfield);

// `sun` is the unit vector towards it. False if nothing had to change.
bool lv_terrain_shadow_map_cast(lv_terrain_shadow_map *shadow_map, lv_vec3 sun);

void lv_terrain_shadow_map_free(lv_terrain_shadow_map *shadow_map);
