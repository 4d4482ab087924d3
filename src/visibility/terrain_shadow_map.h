// The shadow that the land casts on itself and on what stands on it, all over the map. It is worked out from heights,
// and no drawn triangle is ever compared with it, so it cannot make the ground or a floor flicker.
#pragma once

#include "terrain/heightfield.h"

typedef struct lv_shade_texel {
    float ground;
    float depth; // how far above the ground the shadow reaches; negative in the sun
} lv_shade_texel;

// The south row is first, and the outer texels lie on the map's edges. Zero is none.
typedef struct lv_land_shade {
    lv_rect map;
    int cols, rows;
    lv_vec2 step; // metres between texels
    lv_shade_texel *texels;
    lv_vec3 sun; // that the depths are for
} lv_land_shade;

// Reads the heights. False when memory ran out.
bool lv_land_shade_make(lv_land_shade *shade, const lv_land *land);

// `sun` is the unit vector towards it. False if nothing had to change.
bool lv_land_shade_cast(lv_land_shade *shade, lv_vec3 sun);

void lv_land_shade_free(lv_land_shade *shade);
