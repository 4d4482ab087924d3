// What reaches the edge of a map and is not land: missing tiles, wide voids, and a sea of zeros.
//
// A void is not land if it touches a missing tile, or if it reaches the edge and has a sample that is more than
// LV_MAX_FILLED_DEPTH columns or rows from any data.
#pragma once

#include "formats/heightmap/heightmap.h"

enum { LV_MAX_FILLED_DEPTH = 8 };

// Marks the voids that are not land, and counts them. Fails only when memory ran out.
bool lv_coast_find_voids(lv_heightmap *map, lv_error *err);

// Fails if no cell has four corners that are land.
bool lv_coast_check_has_land(const lv_heightmap *map, lv_error *err);

// Sets `has_sea` if over 1% of the samples form one region at exactly 0 m that reaches the edge.
bool lv_coast_find_sea(lv_heightmap *map, lv_error *err);

// The same rule for a block that is only a part of the map. Both areas are in the block's columns and rows.
typedef struct lv_coast_window {
    lv_area core; // only the voids that have a sample here are judged
    lv_area map;
    int max_depth; // in place of LV_MAX_FILLED_DEPTH
    int max_span;  // a void that is wider or taller than this counts as reaching the edge
} lv_coast_window;

// Clears `is_settled` if a void leaves the block before it can be judged. Fails only when memory ran out.
bool lv_coast_judge_window(lv_samples *block, const lv_coast_window *window, bool *is_settled, lv_error *err);
