#include "terrain/minmax_tree.h"

#include <stdlib.h>

#include "os/thread.h"

enum { LEAF_CELLS = 1 << LV_MINMAX_TREE_LEAF, BLOCK_LEVEL = 1 };

#define NO_TERRAIN ((lv_height_span){INFINITY, -INFINITY})

typedef struct lv_minmax_tree_level level;

static lv_height_span *square_at(const level *l, int x, int y) {
    return &l->squares[(size_t)y * (size_t)l->cols + (size_t)x];
}

// Landblock by landblock, because each may have its own copy of an edge.
static void survey_row(void *context, int y) {
    const lv_minmax_tree *minmax_tree = context;
    for (int x = 0; x < minmax_tree->levels[BLOCK_LEVEL].cols; x++) {
        lv_patch patch;
        const bool has_terrain = lv_heightfield_patch(&minmax_tree->heightfield, (lv_tile){0, x, y}, &patch);
        for (int quarter = 0; quarter < 4; quarter++)
            *square_at(&minmax_tree->levels[0], 2 * x + (quarter & 1), 2 * y + (quarter >> 1)) =
                has_terrain ? lv_patch_span(&patch, (quarter & 1) * LEAF_CELLS, (quarter >> 1) * LEAF_CELLS, LEAF_CELLS)
                            : NO_TERRAIN;
    }
}

static void merge(const level *fine, const level *coarse) {
    for (int y = 0; y < fine->rows; y++) {
        for (int x = 0; x < fine->cols; x++) {
            const lv_height_span part = *square_at(fine, x, y);
            lv_height_span *whole = square_at(coarse, x / 2, y / 2);
            *whole = (x | y) & 1 ? (lv_height_span){fminf(whole->low, part.low), fmaxf(whole->high, part.high)} : part;
        }
    }
}

lv_minmax_tree *lv_minmax_tree_build(const lv_heightfield *heightfield) {
    lv_minmax_tree *minmax_tree = malloc(sizeof *minmax_tree);
    if (!minmax_tree)
        return NULL;
    *minmax_tree = (lv_minmax_tree){*heightfield, lv_grid_root(&heightfield->grid).level + BLOCK_LEVEL};
    const lv_block_range blocks = lv_grid_blocks(&heightfield->grid);
    int cols = 2 * (blocks.last_bx - blocks.first_bx + 1), rows = 2 * (blocks.last_by - blocks.first_by + 1);
    for (int i = 0; i <= minmax_tree->top; i++, cols = (cols + 1) / 2, rows = (rows + 1) / 2) {
        minmax_tree->levels[i] = (level){cols, rows, malloc((size_t)cols * (size_t)rows * sizeof(lv_height_span))};
        if (!minmax_tree->levels[i].squares) {
            lv_minmax_tree_free(minmax_tree);
            return NULL;
        }
    }
    lv_parallel_for(minmax_tree->levels[BLOCK_LEVEL].rows, survey_row, minmax_tree);
    for (int i = 0; i < minmax_tree->top; i++)
        merge(&minmax_tree->levels[i], &minmax_tree->levels[i + 1]);
    return minmax_tree;
}

void lv_minmax_tree_free(lv_minmax_tree *minmax_tree) {
    for (int i = 0; minmax_tree && i <= minmax_tree->top; i++)
        free(minmax_tree->levels[i].squares);
    free(minmax_tree);
}

lv_aabb lv_minmax_tree_bounds(const lv_minmax_tree *minmax_tree, lv_tile tile) {
    if (!lv_grid_has_tile(&minmax_tree->heightfield.grid, tile))
        return LV_EMPTY_AABB;
    const lv_height_span span = lv_minmax_tree_square(minmax_tree, tile.level + BLOCK_LEVEL, tile.x, tile.y);
    return span.low > span.high
               ? LV_EMPTY_AABB
               : lv_aabb_from_rect(lv_grid_tile_rect(&minmax_tree->heightfield.grid, tile), span.low, span.high);
}
