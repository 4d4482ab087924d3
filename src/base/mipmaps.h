// An image at every size down to one pixel. We make them, because glGenerateMipmap costs llvmpipe 0.3 s of compiling at
// every start, and because any thread can.
#pragma once

#include "base/image.h"

enum { LV_MOST_MIPMAPS = 14 }; // from LV_IMAGE_MAX_SIDE

// Zero is none.
typedef struct lv_mipmaps {
    int count;
    lv_image levels[LV_MOST_MIPMAPS];
} lv_mipmaps;

// Takes over the image. The caller frees them even on failure. If pixels whose alpha is under `cutoff` are not drawn,
// each level covers as much as the first.
bool lv_mipmaps_make(lv_mipmaps *mipmaps, lv_image image, double cutoff, lv_error *err);

// The same, but the first level is a square of this side, which shows what a level of that size would.
bool lv_mipmaps_make_square(lv_mipmaps *mipmaps, lv_image image, int side, bool repeats, double cutoff, lv_error *err);

size_t lv_mipmaps_bytes(const lv_mipmaps *mipmaps);

void lv_mipmaps_free(lv_mipmaps *mipmaps);
