// Reading and writing PNG. Any layout is read: palettes become RGB, a transparent colour becomes alpha, and bit depths
// below 8 become 8.
#pragma once

#include <stdio.h>

#include "image/raster.h"
#include "os/file.h"

// ---- Reading

// The pair of functions that load.c needs; see readers.h.
bool lv_png_has_signature(const lv_file *file);
bool lv_png_read(const lv_file *file, lv_raster *raster, lv_error *err);

enum { LV_PNG_TEXT_SIZE = 1024 };

// A text chunk.
typedef struct lv_png_text {
    const char *keyword;
    char text[LV_PNG_TEXT_SIZE];
} lv_png_text;

// Like lv_png_read. If a text chunk with `text->keyword` comes before the pixels, also copies as much of it as fits.
bool lv_png_read_with_text(const lv_file *file, lv_raster *raster, lv_png_text *text, lv_error *err);

// ---- Writing. The caller checks the stream for errors afterwards.

// A fully opaque image is written without alpha.
bool lv_png_write(FILE *stream, const lv_image *image, lv_error *err);

// Like lv_png_write, but appends to `bytes`, which the caller frees.
bool lv_png_encode(const lv_image *image, lv_bytes *bytes, lv_error *err);

// Writes 16-bit greyscale. `text` may be NULL.
bool lv_png_write_grey(FILE *stream, const lv_rows *rows, const lv_png_text *text, bool zero_is_transparent,
                       lv_error *err);
