// A message across the top of the window. Its font has only ASCII, and other letters show as "?".
#pragma once

#include "base/error.h"

// Draws over the back buffer, which is `width` by `height` pixels.
bool lv_banner_draw(const char *message, int width, int height, lv_error *err);
