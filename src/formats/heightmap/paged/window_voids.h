// Voids in a world that is read on demand. Each window fills its own, from as much of its surroundings as it needs.
//
// The rule is that of a map in memory (coast.h), with one limit, so that no read has to follow a void across the map: a
// void that is over LV_MAX_INLAND_VOID samples across counts as reaching the edge.
#pragma once

#include "formats/heightmap/paged/overviews.h"

enum { LV_MAX_INLAND_VOID = 512 };

// Like lv_overviews_read, and then fills each void or marks it as not land. The result depends only on the window.
bool lv_window_read_filled(lv_overviews *overviews, const lv_grid *grid, lv_window window, lv_samples *block,
                           lv_read_report *report);
