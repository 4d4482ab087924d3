// Paged terrain: a heightfield that is too large for memory, and is read from its files on demand. Its `read` is exact
// as always, but may wait for a file. A pager adds overviews, which are for pictures only.
//
// Level L of the overviews has every 2^L-th column and row of the grid, and the last ones: the samples of the tiles of
// that level. Its heights may have been averaged.
#pragma once

#include "core/error.h"
#include "terrain/heightfield.h"

// A page has this many samples each way, at any level. It covers one tile that is LV_HEIGHT_PAGE_DEPTH levels higher.
enum { LV_HEIGHT_PAGE_DEPTH = 4, LV_HEIGHT_PAGE_SIDE = LV_BLOCK_SIDE << LV_HEIGHT_PAGE_DEPTH };

// A rectangle of the samples of one level. x and y count that level's samples, east and north.
typedef struct lv_window {
    int level, x, y, cols, rows;
} lv_window;

// Each function is given the heightfield's `source`, and is thread-safe.
typedef struct lv_pager {
    // Writes a window's heights, south row first, with NaN where there is no terrain. At level 0 they are exact. It
    // builds any overviews that it needs, which can take long.
    void (*read_window)(void *source, lv_window window, double *z);

    // Returns true if no overview has to be built for the window.
    bool (*is_ready)(void *source, lv_window window);

    // Builds a small part of the overviews, under `wanted` if any is left there. False once all are built.
    bool (*build_next)(void *source, lv_window wanted);

    // The fraction of the overviews that is built.
    double (*progress)(void *source);

    // A read that fails gives NaN. This returns how many have, and sets `latest` if there is one.
    size_t (*count_failures)(void *source, lv_error *latest);

    // No height can be outside these, whatever the files hold.
    lv_height_span (*limits)(void *source);
} lv_pager;

// The number of samples of a level, on an axis whose last sample is `last`.
static inline int lv_level_size(int last, int level) {
    return ((last + (1 << level) - 1) >> level) + 1;
}

// The grid's column or row for one of a level.
static inline int lv_level_sample(int last, int level, int index) {
    return index << level < last ? index << level : last;
}

// Grows a window on each side, and clips it to the grid. Its size may then be zero or less.
lv_window lv_window_grow(const lv_grid *grid, lv_window window, int margin);

// The window of a level that covers a rectangle of terrain space, or the nearest part of the map.
lv_window lv_window_over(const lv_grid *grid, int level, lv_rect rect);

// The number of reads that have failed so far. It is always 0 for a heightfield in memory.
static inline size_t lv_heightfield_failures(const lv_heightfield *heightfield) {
    return heightfield->pager ? heightfield->pager->count_failures(heightfield->source, NULL) : 0;
}

// Fails if a read has failed since lv_heightfield_failures returned `before`. The read may be another thread's.
static inline bool lv_heightfield_check(const lv_heightfield *heightfield, size_t before, lv_error *err) {
    return !heightfield->pager || heightfield->pager->count_failures(heightfield->source, err) == before;
}

// Returns the indices of the points, in an order that reads each page only once, for the caller to free. NULL if the
// order does not matter, or memory ran out.
size_t *lv_page_order(const lv_heightfield *heightfield, const lv_vec2 *points, size_t count);
