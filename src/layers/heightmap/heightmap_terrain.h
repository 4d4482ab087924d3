// A heightmap as a world: bare, or with villages, roads and woods grown on it.
#pragma once

#include "formats/heightmap/load.h"
#include "scene/options.h"
#include "world/terrain.h"

// Takes over a surveyed map, also when it fails. `name` is for warnings, and `assumed` is copied.
lv_terrain *lv_heightmap_terrain_new(lv_heightmap map, const char *name, const char *assumed,
                                     const lv_open_options *options, lv_error *err);

// Of a source that the function above has made.
const lv_heightmap *lv_heightmap_terrain_map(const lv_terrain *terrain);
