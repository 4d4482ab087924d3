#include "terrain/minmax_tree.h"

#include <stdlib.h>

#include "os/thread.h"

enum { LEAF_CELLS = 1 << LV_PYRAMID_LEAF, BLOCK_LEVEL = 1 };

#define NO_LAND ((lv_height_span){INFINITY, -INFINITY})

typedef struct lv_pyramid_level level;

static lv_height_span *square_at(const level *l, int x, int y) {
    return &l->squares[(size_t)y * (size_t)l->cols + (size_t)x];
}

// Landblock by landblock, because each may have its own copy of an edge.
static void survey_row(void *context, int y) {
    const lv_pyramid *pyramid = context;
    for (int x = 0; x < pyramid->levels[BLOCK_LEVEL].cols; x++) {
        lv_patch patch;
        const bool has_land = lv_land_patch(&pyramid->land, (lv_tile){0, x, y}, &patch);
        for (int quarter = 0; quarter < 4; quarter++)
            *square_at(&pyramid->levels[0], 2 * x + (quarter & 1), 2 * y + (quarter >> 1)) =
                has_land ? lv_patch_span(&patch, (quarter & 1) * LEAF_CELLS, (quarter >> 1) * LEAF_CELLS, LEAF_CELLS)
                         : NO_LAND;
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

lv_pyramid *lv_pyramid_build(const lv_land *land) {
    lv_pyramid *pyramid = malloc(sizeof *pyramid);
    if (!pyramid)
        return NULL;
    *pyramid = (lv_pyramid){*land, lv_grid_root(&land->grid).level + BLOCK_LEVEL};
    const lv_block_range blocks = lv_grid_blocks(&land->grid);
    int cols = 2 * (blocks.last_bx - blocks.first_bx + 1), rows = 2 * (blocks.last_by - blocks.first_by + 1);
    for (int i = 0; i <= pyramid->top; i++, cols = (cols + 1) / 2, rows = (rows + 1) / 2) {
        pyramid->levels[i] = (level){cols, rows, malloc((size_t)cols * (size_t)rows * sizeof(lv_height_span))};
        if (!pyramid->levels[i].squares) {
            lv_pyramid_free(pyramid);
            return NULL;
        }
    }
    lv_parallel_for(pyramid->levels[BLOCK_LEVEL].rows, survey_row, pyramid);
    for (int i = 0; i < pyramid->top; i++)
        merge(&pyramid->levels[i], &pyramid->levels[i + 1]);
    return pyramid;
}

void lv_pyramid_free(lv_pyramid *pyramid) {
    for (int i = 0; pyramid && i <= pyramid->top; i++)
        free(pyramid->levels[i].squares);
    free(pyramid);
}

lv_box lv_pyramid_bounds(const lv_pyramid *pyramid, lv_tile tile) {
    if (!lv_grid_has_tile(&pyramid->land.grid, tile))
        return LV_EMPTY_BOX;
    const lv_height_span span = lv_pyramid_square(pyramid, tile.level + BLOCK_LEVEL, tile.x, tile.y);
    return span.low > span.high ? LV_EMPTY_BOX
                                : lv_box_over(lv_grid_tile_rect(&pyramid->land.grid, tile), span.low, span.high);
}
