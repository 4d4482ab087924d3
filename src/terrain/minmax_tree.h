// The lowest and highest land in squares of 4, 8, 16... cells, so that a search can skip empty space.
#pragma once

#include <stddef.h>

#include "terrain/heightfield.h"

enum {
    LV_MINMAX_TREE_LEAF = 2,    // a square of level L is 2^(LV_MINMAX_TREE_LEAF + L) cells wide
    LV_MINMAX_TREE_LEVELS = 15, // the top one spans LV_GRID_MAX_SIDE
};

typedef struct lv_minmax_tree {
    lv_heightfield heightfield;
    int top; // the level that has one square
    struct lv_minmax_tree_level {
        int cols, rows;
        lv_height_span *squares;
    } levels[LV_MINMAX_TREE_LEVELS];
} lv_minmax_tree;

// Reads all of the land once, on every core, and keeps 2/3 of a byte for each sample. NULL when memory ran out.
lv_minmax_tree *lv_minmax_tree_build(const lv_heightfield *heightfield);
void lv_minmax_tree_free(lv_minmax_tree *minmax_tree);

// x and y count squares from the grid's first sample, and must be on the map.
static inline lv_height_span lv_minmax_tree_square(const lv_minmax_tree *minmax_tree, int level, int x, int y) {
    return minmax_tree->levels[level].squares[(size_t)y * (size_t)minmax_tree->levels[level].cols + (size_t)x];
}

// Round a tile's land. Empty if it has none, or is off the map.
lv_aabb lv_minmax_tree_bounds(const lv_minmax_tree *minmax_tree, lv_tile tile);
