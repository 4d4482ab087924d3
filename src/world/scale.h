// How large a heightmap is taken to be, which an image does not say.
#pragma once

#include "world/world.h"

typedef struct lv_world_scale {
    bool is_adjustable; // a heightmap, alone or in a scene
    double cell_size;
    double low, high; // metres that the lowest and the highest sample stand for
    bool has_water;
    double water_level;
} lv_world_scale;

lv_world_scale lv_world_scale_of(const lv_world *world);

// Changes the options that the world was opened with, so that opening it again gives `wanted`.
void lv_world_options_rescale(lv_world_options *options, const lv_world *world, const lv_world_scale *wanted);
