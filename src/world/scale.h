// How large a heightmap is taken to be, which an image does not say.
#pragma once

#include "world/world.h"

// Heights are the land's own, before a scene moves it.
typedef struct lv_world_scale {
    bool is_adjustable; // a heightmap, alone or in a scene
    double cell_size;   // eastwards. Cells that are not square keep their shape
    double low, high;   // metres that the lowest and the highest sample stand for
    bool has_water;
    double water_level;
} lv_world_scale;

lv_world_scale lv_world_scale_of(const lv_world *world);

// Changes the options that the world was opened with, so that opening it again gives `wanted`. The land keeps at least
// a millimetre of relief, and a map that is all level takes only `low`. Other worlds take only the water.
void lv_world_options_rescale(lv_open_options *options, const lv_world *world, const lv_world_scale *wanted);
