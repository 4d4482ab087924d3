// JPEG, baseline and progressive.
#pragma once

#include "base/image.h"

// On failure the image is empty.
bool lv_jpeg_decode(const uint8_t *bytes, size_t size, lv_image *image, lv_error *err);
