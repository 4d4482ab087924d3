// Reading an image file of any format. Content decides which, where the format has a signature; else the extension.
// Samples are as stored: gamma, colour profiles and a camera's orientation tag are not applied.
#pragma once

#include "image/raster.h"
#include "os/file.h"

#define LV_IMAGE_FORMATS "PNG, JPEG, WebP, BMP, TGA, PGM, TIFF or EXR"

bool lv_image_file_has_signature(const lv_file *file);
bool lv_image_file_has_extension(const char *path);

// On failure the raster is empty. Errors do not name the file.
bool lv_image_file_read(const lv_file *file, lv_raster *raster, lv_error *err);

// The same for showing. Errors name the file.
bool lv_image_file_load(const lv_file *file, lv_image *image, lv_error *err);
