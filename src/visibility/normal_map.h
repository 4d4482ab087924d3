// The normal map of a whole terrain, with the southernmost row first. Distant terrain is shaded from it, so a coarse
// tile looks as detailed as a fine one, and no colour changes with the LOD. Red and green are the normal's x and y,
// from -1 to 1. Blue is the convexity: under a half in a hollow, and over a half on a ridge. open_sea.h sets alpha.
#pragma once

#include "image/image.h"
#include "terrain/heightfield.h"

enum { LV_NORMAL_MAP_MAX_CELLS = 2048 };

// The normal map has one pixel for each sample of a tile of this level. It is 0 unless the terrain is over 2049 samples
// wide.
int lv_normal_map_level(const lv_grid *grid);

// All of its pixels.
lv_area lv_normal_map_area(const lv_grid *grid);

// Those that are within `margin` pixels of a rectangle of terrain space.
lv_area lv_normal_map_area_near(const lv_grid *grid, lv_rect rect, int margin);

// The grid's column or row for each pixel of an area, which may extend past the map.
void lv_normal_map_samples(const lv_grid *grid, lv_area area, int *gx, int *gy);

enum { LV_NORMAL_MAP_REACH = 10 }; // a pixel depends on no height that is more pixels away

// Makes an image of a part of the normal map. `sea_level` is NaN if there is no sea.
bool lv_normal_map_make(const lv_heightfield *heightfield, double sea_level, lv_area part, lv_image *image,
                        lv_error *err);
