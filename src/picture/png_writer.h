// Making PNG. An error of the stream is left for the caller to find there.
#pragma once

#include <stdio.h>

#include "picture/png_reader.h"

// An image whose every pixel is opaque is written without alpha.
bool lv_png_write(FILE *stream, const lv_image *image, lv_error *err);

// The same, appended to bytes that the caller frees.
bool lv_png_encode(const lv_image *image, lv_bytes *bytes, lv_error *err);

// Of 16-bit samples. `text` may be NULL. With `black_is_clear`, samples of zero are marked as transparent.
bool lv_png_write_grey(FILE *stream, const lv_rows *rows, const lv_png_text *text, bool black_is_clear, lv_error *err);
