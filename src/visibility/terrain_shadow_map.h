// The shadow that the terrain casts on itself and on instances, over the whole map, or if that is paged around the eye.
// It is a shadow height map, computed on the CPU from the heightfield. No drawn triangle is ever depth-tested against
// it, so it cannot make the ground or a floor flicker.
#pragma once

#include "image/area.h"
#include "terrain/excerpt.h"

typedef struct lv_terrain_shadow_texel {
    float ground;
    float depth; // how far the shadow reaches above the ground; negative in sunlight
} lv_terrain_shadow_texel;

// The south row is first, and the outermost texels lie on the map's edges. A zeroed struct is an empty map.
typedef struct lv_terrain_shadow_map {
    lv_rect map;
    int cols, rows;
    lv_vec2 step; // metres between texels
    lv_terrain_shadow_texel *texels;
    lv_vec3 sun; // the direction for which the depths were computed
    bool is_partial;
} lv_terrain_shadow_map;

// Allocates the map and samples the heights. False when memory ran out.
bool lv_terrain_shadow_map_make(lv_terrain_shadow_map *shadow_map, const lv_heightfield *heightfield);

// The same for a part of a paged terrain, with a texel for each of its samples.
bool lv_terrain_shadow_map_of_excerpt(lv_terrain_shadow_map *shadow_map, const lv_excerpt *excerpt);

// Replaces a map by a copy of another's heights, unless it has them already. With NULL, it casts no shadow.
bool lv_terrain_shadow_map_sync(lv_terrain_shadow_map *shadow_map, const lv_terrain_shadow_map *other);

// Updates the depths. `sun` is the unit vector towards the sun. Returns false if they were already up to date.
bool lv_terrain_shadow_map_cast(lv_terrain_shadow_map *shadow_map, lv_vec3 sun);

// Follows a change of the heights within a rectangle, and updates the depths that depend on them. Returns the texels
// that may have changed.
lv_area lv_terrain_shadow_map_update(lv_terrain_shadow_map *shadow_map, const lv_heightfield *heightfield,
                                     lv_rect changed);

void lv_terrain_shadow_map_free(lv_terrain_shadow_map *shadow_map);
