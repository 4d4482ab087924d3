// The ground of a window as one texture, with north at the top. It has no light or shadow in it.
#pragma once

#include "tools/export/region.h"

enum { LV_TERRAIN_IMAGE_MAX_SIDE = 4096 }; // pixels: what nearly every device can load

// Its edges lie on the window's, and its sides are powers of two. It is made on every core. The caller frees it even on
// failure. With `with_sea`, the bed has the colour of the water over it.
bool lv_terrain_image(const lv_world *world, lv_region region, bool with_sea, lv_image *image, lv_error *err);
