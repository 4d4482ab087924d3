// A grid of captioned images that fills a list (frames.h).
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct lv_gui_tile_data {
    const char *caption;
    unsigned texture;   // a GL texture name, or 0
    const char *status; // shown in place of an image
    bool is_folder, is_error, is_selected;
} lv_gui_tile_data;

// Calls `show` for the tiles that are in view, and scrolls to the one with index `reveal` unless that is negative.
void lv_gui_tiles(size_t count, int reveal, void (*show)(void *context, size_t index), void *context);

// For `show` to call once. Returns true if the tile was clicked.
bool lv_gui_tile(size_t number, const lv_gui_tile_data *tile);
