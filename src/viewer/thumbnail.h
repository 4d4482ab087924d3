// Draws a small image of a model, from the front and one side. It needs no GL, so any thread can do it while the window
// draws the world.
#pragma once

#include "assets/assets.h"

enum { LV_THUMBNAIL_SIDE = 128 }; // pixels

// `facing` is the heading of its front. The background is transparent. The caller frees the image even on failure.
bool lv_thumbnail_draw(lv_assets *assets, const lv_model *model, double facing, lv_image *image, lv_error *err);
