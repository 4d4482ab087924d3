// Pictures of the whole map, from which far land is shaded. With them a coarse tile looks as detailed as a fine one,
// and nothing changes colour when a tile changes level. In both, the first row is the southernmost.
#pragma once

#include "world/world.h"

// The pictures have one pixel for each sample of a tile of this level: 0 unless the map is over 2049 samples wide.
int lv_overview_level(const lv_grid *grid);

// A pixel for each sample. Red and green are the x and y of the normal, from -1 to 1. Blue is how much the ground
// bulges: less than half in a hollow, more on a ridge.
bool lv_overview_relief(const lv_land *land, lv_image *image, lv_error *err);

// A pixel for each cell, in the colour that `type_colours` gives for its ground type.
bool lv_overview_colours(const lv_world *world, const lv_rgba *type_colours, lv_image *image, lv_error *err);
