// The lowest and highest land in squares of 4, 8, 16... cells, so that a search can skip empty space.
#pragma once

#include <stddef.h>

#include "terrain/heightfield.h"

enum {
    LV_PYRAMID_LEAF = 2,    // a square of level L is 2^(LV_PYRAMID_LEAF + L) cells wide
    LV_PYRAMID_LEVELS = 15, // the top one spans LV_GRID_MAX_SIDE
};

typedef struct lv_pyramid {
    lv_land land;
    int top; // the level that has one square
    struct lv_pyramid_level {
        int cols, rows;
        lv_height_span *squares;
    } levels[LV_PYRAMID_LEVELS];
} lv_pyramid;

// Reads all of the land once, on every core, and keeps 2/3 of a byte for each sample. NULL when memory ran out.
lv_pyramid *lv_pyramid_build(const lv_land *land);
void lv_pyramid_free(lv_pyramid *pyramid);

// x and y count squares from the grid's first sample, and must be on the map.
static inline lv_height_span lv_pyramid_square(const lv_pyramid *pyramid, int level, int x, int y) {
    return pyramid->levels[level].squares[(size_t)y * (size_t)pyramid->levels[level].cols + (size_t)x];
}

// Round a tile's land. Empty if it has none, or is off the map.
lv_box lv_pyramid_bounds(const lv_pyramid *pyramid, lv_tile tile);
