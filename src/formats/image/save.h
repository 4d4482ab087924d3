// Saving images to files. Each write is atomic: the file appears complete or not at all. In memory the top row always
// comes first.
#pragma once

#include "image/raster.h"
#include "os/output.h"

// A fully opaque image is written without alpha.
bool lv_save_png(const char *path, const lv_image *image, lv_error *err);

// ---- Adding a file to an output batch

bool lv_save_add_png(lv_output_batch *batch, const char *path, const lv_image *image, lv_error *err);

// 16-bit greyscale PNG, from a raster with one 16-bit channel.
bool lv_save_add_grey_png(lv_output_batch *batch, const char *path, const lv_raster *raster, lv_error *err);

// Binary greyscale PGM.
bool lv_save_add_pgm(lv_output_batch *batch, const char *path, int width, int height, const uint8_t *values,
                     lv_error *err);

// Greyscale PFM, which stores its bottom row first.
bool lv_save_add_pfm(lv_output_batch *batch, const char *path, int width, int height, const float *values,
                     lv_error *err);
