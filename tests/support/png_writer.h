// Writes PNG files of any layout, and reads them back.
#pragma once

#include <png.h>

#include "image/image.h"

typedef struct png_layout {
    int width, height, depth, colour_type; // the last is a PNG_COLOR_TYPE. A palette has 256 greys, white first
    bool interlaced;
} png_layout;

// `value` gives each channel of each pixel, from the top left.
void write_png(const char *path, png_layout layout, unsigned (*value)(int col, int row, int channel));

lv_image read_png(const char *path);
