// A distance field of the roads around the eye. A tile's vertices hold the offset to the nearest road, which is enough
// for one road across a cell. Where a cell is as large as a village, its lanes need this map.
#pragma once

#include "world/world.h"

enum {
    LV_ROAD_MAP_SIDE = 2048, // pixels, each 1 m wide
    LV_ROAD_MAP_STEPS = 32,  // pixel values per metre of distance. A value saturates at 255
};

bool lv_road_map_is_needed(const lv_world *world);

// The south-west corner of the map for this eye position. It moves in large steps, so the map is rarely repainted.
lv_vec2 lv_road_map_corner(lv_vec2 eye);

// Fills LV_ROAD_MAP_SIDE squared pixels, starting with the south row.
void lv_road_map_paint(const lv_world *world, lv_vec2 corner, uint8_t *pixels);
