// Writing pictures. Each file appears whole or not at all. In memory the top row is always first.
#pragma once

#include "base/image.h"

// An image whose every pixel is opaque is written without alpha.
bool lv_save_png(const char *path, const lv_image *image, lv_error *err);

// Binary greyscale PGM.
bool lv_save_pgm(const char *path, int width, int height, const uint8_t *values, lv_error *err);

// Greyscale PFM, which stores its bottom row first.
bool lv_save_pfm(const char *path, int width, int height, const float *values, lv_error *err);
