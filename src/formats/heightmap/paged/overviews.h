// The overviews of a tile source, and through them any window of its samples at any level (terrain/pager.h).
//
// Fine levels are read straight from the files. Coarse ones are kept in pages in the user's cache folder, unless the
// source is one file with overviews of its own. Where a sparse read is costly, the finest of those levels, the base, is
// built from the files page by page, and each level above it from the one below.
//
// All functions but closing are thread-safe.
#pragma once

#include "formats/heightmap/tiles/source.h"
#include "terrain/pager.h"

typedef struct lv_overviews lv_overviews;

// The flips put north at the top of the source. It and the log must outlive the overviews. NULL when memory ran out.
lv_overviews *lv_overviews_open(const lv_tile_source *source, lv_flips flips, lv_budget budget, lv_log log);
void lv_overviews_close(lv_overviews *overviews);

// Makes a block of the window's samples, with its south row first. The caller frees it even on failure. False, with an
// error in the report, only when memory ran out.
bool lv_overviews_read(lv_overviews *overviews, lv_window window, lv_samples *block, lv_read_report *report);

// As in lv_pager.
bool lv_overviews_are_ready(lv_overviews *overviews, lv_window window);
bool lv_overviews_build_next(lv_overviews *overviews, lv_window wanted);
double lv_overviews_progress(lv_overviews *overviews);
