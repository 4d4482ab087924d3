// The samples of a heightmap that is read on demand, and its lv_pager. This is the folder's main header.
//
// Each sample belongs to one page, which decides how it is filled if it is a void. Pages are loaded when a read needs
// them, and kept within the memory budget. A page that cannot be read has no land, and counts as a failure each time.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/tiles/source.h"
#include "terrain/pager.h"

// Takes ownership of the source, also when it fails. `map` gives the size and the scale. NULL when memory ran out.
lv_height_pages *lv_height_pages_open(lv_tile_source *source, const lv_heightmap *map, lv_flips flips, lv_budget budget,
                                      lv_log log);
void lv_height_pages_close(lv_height_pages *pages);

// The two parts of the map's heightfield. Their `source` is the map.
void lv_height_pages_read(void *source, const int *gx, int cols, const int *gy, int rows, double *z);
extern const lv_pager LV_HEIGHT_PAGER;

lv_void_state lv_height_pages_state(lv_height_pages *pages, int gx, int gy);
