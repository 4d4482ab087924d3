// A min-max quadtree (maximum mipmap) of terrain heights, over squares of 4, 8, 16... cells. Ray casts and other
// searches use it to skip empty space.
#pragma once

#include <stddef.h>

#include "terrain/heightfield.h"

enum {
    LV_MINMAX_TREE_LEAF_SHIFT = 2, // a node of level L is 2^(LV_MINMAX_TREE_LEAF_SHIFT + L) cells wide
    LV_MINMAX_TREE_LEVELS = 19,    // the top one spans LV_GRID_MAX_SIDE
};

typedef struct lv_page_trees lv_page_trees;

typedef struct lv_minmax_tree {
    lv_heightfield heightfield;
    lv_page_trees *pages; // for a paged heightfield, in place of the members below
    int top;              // the level of the root
    struct lv_minmax_tree_level {
        int cols, rows;
        lv_height_span *spans;
    } levels[LV_MINMAX_TREE_LEVELS];
} lv_minmax_tree;

// Reads all of the terrain once, on every core, and keeps 2/3 of a byte for each sample. A paged
// heightfield is instead read as it is searched. NULL when memory ran out.
lv_minmax_tree *lv_minmax_tree_build(const lv_heightfield *heightfield);
void lv_minmax_tree_free(lv_minmax_tree *tree);

// Follows a change of the heights within a rectangle. The grid must start at sample 0, 0.
void lv_minmax_tree_update(lv_minmax_tree *tree, lv_rect changed);

// The height range of a node of a tree that is not paged. x and y count nodes of that level from the grid's first
// sample, and must be on the map.
static inline lv_height_span lv_minmax_tree_span(const lv_minmax_tree *tree, int level, int x, int y) {
    return tree->levels[level].spans[(size_t)y * (size_t)tree->levels[level].cols + (size_t)x];
}

// The bounds of a tile's terrain. Empty if the tile has none, or is off the map. For a tile that spans several
// pages they are only the limits of any height.
lv_aabb lv_minmax_tree_bounds(const lv_minmax_tree *tree, lv_tile tile);
