// Bringing a map file's points into terrain space, and making level ground for a file that is opened alone.
#pragma once

#include "formats/features/features.h"
#include "formats/heightmap/heightmap.h"
#include "world/world.h"

#define LV_MAX_LEVEL_REACH 200e3 // metres by which level ground extends from the middle of its features

// Converts the points in place. One that cannot be converted becomes NaN. If they all miss the land, this fails with
// LV_ERROR_MISSING, and a message that gives both extents.
//
// A file with no CRS is taken to be in the land's. On land with none, the points are the world's metres, unless only
// the raster's own coordinates put any of them on it.
bool lv_features_project(lv_feature_file *file, const lv_world *world, lv_error *err);

// Makes a heightmap of zeros under a file. If the file has no CRS, its points are moved to that map's metres. The
// caller frees the map even on failure.
bool lv_features_level_ground(lv_feature_file *file, lv_heightmap *map, lv_error *err);
