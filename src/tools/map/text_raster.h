// Sets a line of text in the system's fonts, taking each character from whichever font has it. Characters go from left
// to right, one after another: scripts that need joining or reordering get neither. One thread at a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/array.h"
#include "core/error.h"

// Zero is ready.
typedef struct lv_text_raster {
    struct FT_LibraryRec_ *library;
    LV_ARRAY(struct FT_FaceRec_ *) faces; // the plainest first
} lv_text_raster;

// How much ink each pixel has, with the top row first. There is a blank border. The caller frees `ink`.
typedef struct lv_text_bitmap {
    int width, height;
    uint8_t *coverage;
    bool lacks_letters; // some are empty boxes, or with no font at all are left out
} lv_text_bitmap;

enum { LV_TEXT_BITMAP_BORDER = 3 };

// `text` is UTF-8, and `size` the pixels to the em. False when memory ran out.
bool lv_text_raster_draw(lv_text_raster *raster, const char *text, int size, lv_text_bitmap *bitmap);

void lv_text_raster_free(lv_text_raster *raster);

// Finding the system's fonts.

enum { LV_FONT_PATH_SIZE = 1024 };

typedef struct lv_font_file {
    char path[LV_FONT_PATH_SIZE];
    int index; // of the face in the file
} lv_font_file;

// The plainest sans-serif font that has outlines for a character. False if no font has it.
bool lv_font_find(uint32_t character, lv_font_file *font);
