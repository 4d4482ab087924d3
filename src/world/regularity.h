// Tells a texture with a regular pattern, such as paving, planks or furrows, from one without, such as grass or gravel.
// Random tiling hides the repeats of the second kind, but would break the lines of the first.
#pragma once

#include "image/image.h"

enum { LV_REGULARITY_SIDE = 64 }; // pixels: the mipmap level that is examined

// The texture must be square, with a side that is a power of two and at least LV_REGULARITY_SIDE.
bool lv_is_regular_pattern(const lv_mipmaps *texture);
