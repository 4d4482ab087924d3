// Writing a TIFF of one band of 32-bit floats. It is not compressed, so that any program can read it.
#pragma once

#include <stdio.h>

#include "picture/raster.h"

// A private tag. One with a count of zero is left out, and a text has a count of one.
typedef struct lv_tiff_tag {
    uint32_t tag;
    enum { LV_TIFF_SHORTS, LV_TIFF_DOUBLES, LV_TIFF_TEXT } type;
    const void *values;
    size_t count;
} lv_tiff_tag;

// The stream must be able to seek. The size must be within a raster's limits.
bool lv_tiff_write_floats(FILE *stream, const lv_rows *rows, const lv_tiff_tag *tags, size_t tag_count, lv_error *err);
