// The demo's terrain: an island generated from a seed. The result is an ordinary heightmap, to which lv_populate then
// adds villages.
#pragma once

#include "formats/heightmap/options.h"
#include "image/raster.h"

enum { LV_ISLAND_SEED = 5 }; // the default

// Generates the island's heights as a 16-bit raster, for the caller to free.
bool lv_island_raster(uint64_t seed, lv_raster *raster, lv_error *err);

// The cell size and height range that turn those samples into metres. The sea is at zero.
lv_heightmap_options lv_island_scale(void);

// The number of villages that the island has level ground for.
int lv_island_villages(void);
