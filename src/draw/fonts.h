// Finding the system's fonts.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LV_FONT_PATH_SIZE = 1024 };

typedef struct lv_font_file {
    char path[LV_FONT_PATH_SIZE];
    int index; // of the face in the file
} lv_font_file;

// The plainest sans-serif font that has outlines for a character. False if no font has it.
bool lv_font_find(uint32_t character, lv_font_file *font);
