// From an image's channels to one height for each sample: grey, or a code whose red, green and blue are the three
// digits of a number.
#pragma once

#include "heightmap/reading.h"

// Leaves a raster of one channel. Samples with an alpha of zero become voids, as do those that mean no data in a code.
bool lv_colour_decode(lv_reading *r, lv_error *err);
