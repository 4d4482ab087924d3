// The sides that make a heightmap look like a solid block: walls from every edge of the land down to a level base. They
// are only drawn. No query meets them, and --z-out and --kind-out leave them out.
#pragma once

#include "core/array.h"
#include "world/world.h"

// The top of one wall, in terrain space. The land is on the left of the way from `from` to `to`.
typedef struct lv_side_wall {
    lv_vec3 from, to;
} lv_side_wall;

typedef LV_ARRAY(lv_side_wall) lv_side_walls;

// The height of the base, in terrain space. For a terrain without sides it is that of the lowest ground.
double lv_terrain_base(const lv_world *world);

// Returns true if the land may have an edge within a tile.
bool lv_terrain_may_end_in(const lv_grid *grid, lv_tile tile, bool may_have_gaps);

// Adds the walls under the edges of a tile's mesh where the land ends. It looks one sample of `border_level` beyond
// the tile, since a page has no more than that. False when memory ran out.
bool lv_terrain_sides_add(const lv_heightfield *heightfield, lv_tile tile, int border_level, lv_side_walls *walls);
