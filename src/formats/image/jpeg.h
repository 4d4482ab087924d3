// Reading baseline and progressive JPEG, and encoding baseline JPEG.
#pragma once

#include "image/raster.h"
#include "os/file.h"

// The pair of functions that load.c needs; see readers.h.
bool lv_jpeg_has_signature(const lv_file *file);
bool lv_jpeg_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Decodes a JPEG in memory to RGBA, within the size limits of an lv_image. On failure the image is empty.
bool lv_jpeg_decode(const uint8_t *bytes, size_t size, lv_image *image, lv_error *err);

// Appends the encoded image to `bytes`, which the caller frees. Alpha is dropped, and the loss is hard to see.
bool lv_jpeg_encode(const lv_image *image, lv_bytes *bytes, lv_error *err);
