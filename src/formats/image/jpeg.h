// JPEG, baseline and progressive.
#pragma once

#include "image/raster.h"
#include "os/file.h"

bool lv_jpeg_has_signature(const lv_file *file);
bool lv_jpeg_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Straight to an image, within the limits of one. On failure it is empty.
bool lv_jpeg_decode(const uint8_t *bytes, size_t size, lv_image *image, lv_error *err);

// Appends the image, without its alpha, at a quality whose loss is hard to see. The caller frees the bytes.
bool lv_jpeg_encode(const lv_image *image, lv_bytes *bytes, lv_error *err);
