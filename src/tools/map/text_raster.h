// Rasterises a line of text with the system's fonts, taking each character from a font that has it. There is no shaping
// or bidirectional layout: characters simply run from left to right. Use it from one thread at a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/array.h"
#include "core/error.h"

// Zero-initialise it.
typedef struct lv_text_raster {
    struct FT_LibraryRec_ *library;
    LV_ARRAY(struct FT_FaceRec_ *) faces; // the default font is first
} lv_text_raster;

// The glyph coverage of each pixel, top row first, with a blank border. The caller frees `coverage`.
typedef struct lv_text_bitmap {
    int width, height;
    uint8_t *coverage;
    bool has_missing_glyphs; // some characters are boxes, or are missing because no font is installed
} lv_text_bitmap;

enum { LV_TEXT_BITMAP_BORDER = 3 };

// `text` is UTF-8, and `size` is in pixels per em. Returns false if out of memory.
bool lv_text_raster_draw(lv_text_raster *raster, const char *text, int size, lv_text_bitmap *bitmap);

void lv_text_raster_free(lv_text_raster *raster);

enum { LV_FONT_PATH_SIZE = 1024 };

typedef struct lv_font_file {
    char path[LV_FONT_PATH_SIZE];
    int index; // of the face in the file
} lv_font_file;

// Finds the system's preferred sans-serif outline font for a character. Returns false if no font has it.
bool lv_font_find(uint32_t character, lv_font_file *font);
