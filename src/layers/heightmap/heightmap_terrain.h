// A heightmap as the terrain of a world.
//
//     lv_heightmap map;
//     char assumed[LV_ASSUMED_SIZE];
//     if (lv_heightmap_load(file, &options, log, &map, assumed, &err))
//         terrain = lv_heightmap_terrain_new(map, assumed, &err);
#pragma once

#include "formats/heightmap/load.h"
#include "world/terrain.h"

// Takes ownership of the map, also when it fails. Its height range must have been computed. `assumed` is copied.
lv_terrain *lv_heightmap_terrain_new(lv_heightmap map, const char *assumed, lv_error *err);

// The heightmap of a terrain that lv_heightmap_terrain_new made. The terrain owns it.
lv_heightmap *lv_heightmap_terrain_map(const lv_terrain *terrain);
