// The heights at which trees end and lasting snow begins on real land. They follow from its latitude alone, so a very
// dry or very wet range can be out by several hundred metres.
#pragma once

#include "world/terrain.h"

// Heights in terrain space, which allow for any vertical exaggeration.
typedef struct lv_climate {
    double tree_line, snow_line;
} lv_climate;

// Zero unless the terrain is real land on Earth, and has true heights.
lv_climate lv_climate_of(const lv_terrain *terrain);
