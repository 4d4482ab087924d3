// PNG of any layout. Palettes become colours, a transparent colour becomes alpha, and depths below 8 become 8.
#pragma once

#include <stdio.h>

#include "image/raster.h"
#include "os/file.h"

bool lv_png_has_signature(const lv_file *file);

// This and the readers beside it take an empty raster, which the caller frees even on failure.
bool lv_png_read(const lv_file *file, lv_raster *raster, lv_error *err);

enum { LV_PNG_TEXT_SIZE = 1024 };

typedef struct lv_png_text {
    const char *keyword;
    char text[LV_PNG_TEXT_SIZE];
} lv_png_text;

// The same, and copies as much as fits of the text with that keyword, if there is one before the pixels.
bool lv_png_read_with_text(const lv_file *file, lv_raster *raster, lv_png_text *text, lv_error *err);

// Making PNG. An error of the stream is left for the caller to find there.

// An image whose every pixel is opaque is written without alpha.
bool lv_png_write(FILE *stream, const lv_image *image, lv_error *err);

// The same, appended to bytes that the caller frees.
bool lv_png_encode(const lv_image *image, lv_bytes *bytes, lv_error *err);

// Of 16-bit samples. `text` may be NULL. With `black_is_clear`, samples of zero are marked as transparent.
bool lv_png_write_grey(FILE *stream, const lv_rows *rows, const lv_png_text *text, bool black_is_clear, lv_error *err);
