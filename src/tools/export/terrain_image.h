// Bakes the terrain's unlit colour over a region into one texture, with north at the top.
#pragma once

#include "tools/export/region.h"

enum { LV_TERRAIN_IMAGE_MAX_SIDE = 4096 }; // pixels; nearly every device can load this

// The image's edges lie on the region's, and its sides are powers of two. With `with_sea`, the sea bed has the colour
// of the water above it. It uses every core. The caller frees the image even on failure.
bool lv_terrain_image(const lv_world *world, lv_region region, bool with_sea, lv_image *image, lv_error *err);
