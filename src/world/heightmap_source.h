// A heightmap as a world: bare, or with villages, roads and woods grown on it.
#pragma once

#include "heightmap/load.h"
#include "world/populate/populate.h"

// Bare land from a file.
lv_source *lv_heightmap_source_open(const lv_file *file, const lv_heightmap_options *options, lv_log log,
                                    lv_error *err);

// Takes over the map, also when it fails. With `populate` NULL the land stays bare.
lv_source *lv_heightmap_source_new(lv_heightmap map, const lv_populate_options *populate, lv_error *err);
