// Writing pictures. Each file appears whole or not at all. In memory the top row is always first.
#pragma once

#include "image/raster.h"
#include "os/output.h"

// An image whose every pixel is opaque is written without alpha.
bool lv_save_png(const char *path, const lv_image *image, lv_error *err);

// The rest add a file to a batch.

bool lv_save_add_png(lv_output_batch *batch, const char *path, const lv_image *image, lv_error *err);

// Of a raster with one channel of 16 bits, which are all kept.
bool lv_save_add_grey_png(lv_output_batch *batch, const char *path, const lv_raster *raster, lv_error *err);

// Binary greyscale PGM.
bool lv_save_add_pgm(lv_output_batch *batch, const char *path, int width, int height, const uint8_t *values,
                     lv_error *err);

// Greyscale PFM, which stores its bottom row first.
bool lv_save_add_pfm(lv_output_batch *batch, const char *path, int width, int height, const float *values,
                     lv_error *err);
