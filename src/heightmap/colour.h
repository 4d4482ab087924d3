// From an image's channels to one height for each sample: grey, Terrain-RGB or Terrarium.
#pragma once

#include "heightmap/reading.h"

// Leaves a raster of one channel. Samples with an alpha of zero become voids, as do black ones in the two encodings.
bool lv_colour_decode(lv_reading *r, lv_error *err);
