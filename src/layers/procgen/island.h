// The demo: an island made from a seed. It is an ordinary heightmap with the ordinary village placer run over it.
#pragma once

#include "formats/heightmap/options.h"
#include "image/raster.h"

enum { LV_ISLAND_SEED = 5 }; // the one that users see first

// Its samples, as a 16-bit image would hold them.
bool lv_island_raster(uint64_t seed, lv_raster *raster, lv_error *err);

// The cell size and height range that turn those samples into metres. The sea is at zero.
lv_heightmap_options lv_island_scale(void);

// How many villages it has level ground for.
int lv_island_villages(void);
