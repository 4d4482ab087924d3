// Samples that have no data.
#pragma once

#include "heightmap/reading.h"

// Marks those of a one-channel raster: the file's own marker, the user's, NaN, infinity, and the two that are often
// left undeclared, -32768 and the largest float of either sign. Fails if that leaves none.
bool lv_voids_find(lv_reading *r, lv_error *err);

// Stretches a smooth skin over each void from its rim, so that it is nowhere higher or lower than known ground.
// The time grows with the raster's area alone. `voids` may be NULL, and may not mark every sample.
bool lv_voids_fill(lv_raster *raster, const uint8_t *voids, lv_error *err);
