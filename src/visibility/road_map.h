// How far each point round the eye is from a road. A tile's vertices carry the way to the nearest road, which is enough
// for one road across a cell; where a cell is as large as a village, its lanes need this.
#pragma once

#include "world/world.h"

enum {
    LV_ROAD_MAP_SIDE = 2048, // pixels, each a metre wide
    LV_ROAD_MAP_STEPS = 32,  // to the metre, in a pixel's value, which stops at 255
};

bool lv_road_map_is_needed(const lv_world *world);

// The south-west corner of the map for an eye. It moves only now and then.
lv_vec2 lv_road_map_corner(lv_vec2 eye);

// The south row is first.
void lv_road_map_paint(const lv_world *world, lv_vec2 corner, uint8_t *pixels);
