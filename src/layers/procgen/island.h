// The demo: an island made from a seed. It is an ordinary heightmap with the ordinary village placer run over it.
#pragma once

#include "image/raster.h"
#include "scene/options.h"

enum { LV_ISLAND_SEED = 5 }; // the one that users see first

// Its samples, as a 16-bit image would hold them.
bool lv_island_raster(uint64_t seed, lv_raster *raster, lv_error *err);

// The options that make the island of those.
lv_open_options lv_island_options(uint64_t seed);
