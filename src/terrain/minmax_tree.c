#include "terrain/minmax_tree.h"

#include <stdlib.h>

#include "os/thread.h"
#include "terrain/page_trees.h"
#include "terrain/pager.h"

enum { LEAF_CELLS = 1 << LV_MINMAX_TREE_LEAF_SHIFT, BLOCK_LEVEL = 1 };

#define NO_TERRAIN ((lv_height_span){INFINITY, -INFINITY})

typedef struct lv_minmax_tree_level level;

static lv_height_span *span_at(const level *l, int x, int y) {
    return &l->spans[(size_t)y * (size_t)l->cols + (size_t)x];
}

// Reads one landblock at a time, because each may have its own copy of a shared edge.
static void build_leaves(const lv_minmax_tree *tree, int x, int y) {
    lv_patch patch;
    const bool has_terrain = lv_heightfield_patch(&tree->heightfield, (lv_tile){0, x, y}, &patch);
    for (int quarter = 0; quarter < 4; quarter++)
        *span_at(&tree->levels[0], 2 * x + (quarter & 1), 2 * y + (quarter >> 1)) =
            has_terrain ? lv_patch_span(&patch, (quarter & 1) * LEAF_CELLS, (quarter >> 1) * LEAF_CELLS, LEAF_CELLS)
                        : NO_TERRAIN;
}

static void build_leaf_row(void *context, int y) {
    const lv_minmax_tree *tree = context;
    for (int x = 0; x < tree->levels[BLOCK_LEVEL].cols; x++)
        build_leaves(tree, x, y);
}

// Computes the nodes above a range of landblocks, which count from the grid's first.
static void merge_levels(const lv_minmax_tree *tree, lv_block_range range) {
    for (int up = 0; up < tree->top; up++) {
        const level *fine = &tree->levels[up], *coarse = fine + 1;
        const int end_x = lv_clamp_int(2 * (range.last_bx >> up) + 2, 0, fine->cols),
                  end_y = lv_clamp_int(2 * (range.last_by >> up) + 2, 0, fine->rows);
        for (int y = 2 * (range.first_by >> up); y < end_y; y++) {
            for (int x = 2 * (range.first_bx >> up); x < end_x; x++) {
                const lv_height_span part = *span_at(fine, x, y);
                lv_height_span *whole = span_at(coarse, x / 2, y / 2);
                *whole =
                    (x | y) & 1 ? (lv_height_span){fminf(whole->low, part.low), fmaxf(whole->high, part.high)} : part;
            }
        }
    }
}

static bool build_levels(lv_minmax_tree *tree) {
    const lv_block_range blocks = lv_grid_blocks(&tree->heightfield.grid);
    int cols = 2 * (blocks.last_bx - blocks.first_bx + 1), rows = 2 * (blocks.last_by - blocks.first_by + 1);
    tree->top = lv_grid_root(&tree->heightfield.grid).level + BLOCK_LEVEL;
    for (int i = 0; i <= tree->top; i++, cols = (cols + 1) / 2, rows = (rows + 1) / 2) {
        tree->levels[i] = (level){cols, rows, calloc((size_t)cols * (size_t)rows, sizeof(lv_height_span))};
        if (!tree->levels[i].spans)
            return false;
    }
    if (tree->top <= LV_HEIGHT_PAGE_DEPTH + BLOCK_LEVEL) // starting threads would take longer
        for (int y = 0; y < tree->levels[BLOCK_LEVEL].rows; y++)
            build_leaf_row(tree, y);
    else
        lv_parallel_for(tree->levels[BLOCK_LEVEL].rows, build_leaf_row, tree);
    merge_levels(tree, (lv_block_range){0, 0, blocks.last_bx - blocks.first_bx, blocks.last_by - blocks.first_by});
    return true;
}

lv_minmax_tree *lv_minmax_tree_build(const lv_heightfield *heightfield) {
    lv_minmax_tree *tree = malloc(sizeof *tree);
    if (!tree)
        return NULL;
    *tree = (lv_minmax_tree){*heightfield};
    if (heightfield->pager ? (tree->pages = lv_page_trees_new(&tree->heightfield)) != NULL : build_levels(tree))
        return tree;
    lv_minmax_tree_free(tree);
    return NULL;
}

void lv_minmax_tree_free(lv_minmax_tree *tree) {
    for (int i = 0; tree && i <= tree->top; i++)
        free(tree->levels[i].spans);
    if (tree)
        lv_page_trees_free(tree->pages);
    free(tree);
}

void lv_minmax_tree_update(lv_minmax_tree *tree, lv_rect changed) {
    const lv_block_range range = lv_grid_blocks_under(&tree->heightfield.grid, changed);
    if (tree->pages) {
        lv_page_trees_evict(tree->pages, range);
        return;
    }
    for (int by = range.first_by; by <= range.last_by; by++)
        for (int bx = range.first_bx; bx <= range.last_bx; bx++)
            build_leaves(tree, bx, by);
    merge_levels(tree, range);
}

static lv_height_span paged_span(const lv_minmax_tree *tree, lv_tile tile) {
    const int up = LV_HEIGHT_PAGE_DEPTH - tile.level;
    if (up == 0)
        return lv_page_trees_span(tree->pages, tile.x, tile.y);
    lv_page_tree *page = up > 0 ? lv_page_trees_acquire(tree->pages, tile.x >> up, tile.y >> up) : NULL;
    if (!page)
        return tree->heightfield.pager->limits(tree->heightfield.source);
    const int mask = (1 << up) - 1; // a page that the map's edge cuts short has fewer levels
    const lv_height_span span = lv_minmax_tree_span(
        page->tree, lv_clamp_int(tile.level + BLOCK_LEVEL, 0, page->tree->top), tile.x & mask, tile.y & mask);
    lv_page_trees_release(tree->pages, page);
    return span;
}

lv_aabb lv_minmax_tree_bounds(const lv_minmax_tree *tree, lv_tile tile) {
    if (!lv_grid_has_tile(&tree->heightfield.grid, tile))
        return LV_EMPTY_AABB;
    const lv_height_span span =
        tree->pages ? paged_span(tree, tile) : lv_minmax_tree_span(tree, tile.level + BLOCK_LEVEL, tile.x, tile.y);
    return span.low > span.high
               ? LV_EMPTY_AABB
               : lv_aabb_from_rect(lv_grid_tile_rect(&tree->heightfield.grid, tile), span.low, span.high);
}
