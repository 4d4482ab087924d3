// Sets a line of text in the system's fonts, taking each character from whichever font has it. Characters go from left
// to right, one after another: scripts that need joining or reordering get neither. One thread at a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/array.h"
#include "core/error.h"

// Zero is ready.
typedef struct lv_lettering {
    struct FT_LibraryRec_ *library;
    LV_ARRAY(struct FT_FaceRec_ *) faces; // the plainest first
} lv_lettering;

// How much ink each pixel has, with the top row first. There is a blank border. The caller frees `ink`.
typedef struct lv_words {
    int width, height;
    uint8_t *ink;
    bool lacks_letters; // some are empty boxes, or with no font at all are left out
} lv_words;

enum { LV_WORDS_BORDER = 3 };

// `text` is UTF-8, and `size` the pixels to the em. False when memory ran out.
bool lv_lettering_set(lv_lettering *lettering, const char *text, int size, lv_words *words);

void lv_lettering_free(lv_lettering *lettering);

// Finding the system's fonts.

enum { LV_FONT_PATH_SIZE = 1024 };

typedef struct lv_font_file {
    char path[LV_FONT_PATH_SIZE];
    int index; // of the face in the file
} lv_font_file;

// The plainest sans-serif font that has outlines for a character. False if no font has it.
bool lv_font_find(uint32_t character, lv_font_file *font);
