// A picture of the whole map, from which far land is shaded. With it a coarse tile looks as detailed as a fine one,
// and nothing changes colour when a tile changes level. Its first row is the southernmost.
#pragma once

#include "world/world.h"

// The picture has one pixel for each sample of a tile of this level: 0 unless the map is over 2049 samples wide.
int lv_overview_level(const lv_grid *grid);

// A pixel for each sample. Red and green are the x and y of the normal, from -1 to 1. Blue is how much the ground
// bulges: less than half in a hollow, more on a ridge.
bool lv_overview_relief(const lv_land *land, lv_image *image, lv_error *err);
