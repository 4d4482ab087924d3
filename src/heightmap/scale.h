// Settles how large a map is, from what its file and the options say, and warns where that looks like a misread.
#pragma once

#include "heightmap/heightmap.h"
#include "heightmap/reading.h"

// Sets the cell, offset and scale of a map that has its samples and a scale of 1, and surveys it.
bool lv_scale_settle(lv_reading *r, lv_heightmap *map, lv_error *err);
