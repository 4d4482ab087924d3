#include "terrain/pager.h"

#include <stdlib.h>

#include "core/array.h"

lv_window lv_window_grow(const lv_grid *grid, lv_window window, int margin) {
    const int cols = lv_level_size(grid->last_gx, window.level), rows = lv_level_size(grid->last_gy, window.level);
    const int x = lv_clamp_int(window.x - margin, 0, cols), y = lv_clamp_int(window.y - margin, 0, rows);
    return (lv_window){window.level, x, y, lv_clamp_int(window.x + window.cols + margin, 0, cols) - x,
                       lv_clamp_int(window.y + window.rows + margin, 0, rows) - y};
}

lv_window lv_window_over(const lv_grid *grid, int level, lv_rect rect) {
    const lv_vec2 step = lv_vec2_scale(grid->cell, 1 << level);
    const int cols = lv_level_size(grid->last_gx, level), rows = lv_level_size(grid->last_gy, level);
    const int x = (int)lv_clamp(rect.min.x / step.x, 0, cols - 2), y = (int)lv_clamp(rect.min.y / step.y, 0, rows - 2);
    return (lv_window){level, x, y, (int)lv_clamp(ceil(rect.max.x / step.x), x + 1, cols - 1) - x + 1,
                       (int)lv_clamp(ceil(rect.max.y / step.y), y + 1, rows - 1) - y + 1};
}

typedef struct keyed_index {
    uint64_t key;
    size_t index;
} keyed_index;

static int compare_keys(const void *a, const void *b) {
    return LV_ORDER(((const keyed_index *)a)->key, ((const keyed_index *)b)->key);
}

// A placement can move the points anywhere, so they wrap around.
static int page_at(double cells) {
    return (int)(cells - LV_GRID_MAX_SIDE * floor(cells / LV_GRID_MAX_SIDE)) / LV_HEIGHT_PAGE_SIDE;
}

// The Morton code of the page, which also keeps the pages of one file or block together.
static uint64_t key_of(const lv_grid *grid, lv_vec2 point) {
    const bool is_usable = fabs(point.x / grid->cell.x) + fabs(point.y / grid->cell.y) < 1e15;
    const int x = is_usable ? page_at(point.x / grid->cell.x) : 0, y = is_usable ? page_at(point.y / grid->cell.y) : 0;
    uint64_t key = 0;
    for (int bit = 0; (x | y) >> bit; bit++)
        key |= (uint64_t)((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
    return key;
}

size_t *lv_page_order(const lv_heightfield *heightfield, const lv_vec2 *points, size_t count) {
    keyed_index *keyed = heightfield->pager && count > 1 ? calloc(count, sizeof *keyed) : NULL;
    size_t *order = keyed ? calloc(count, sizeof *order) : NULL;
    for (size_t i = 0; order && i < count; i++)
        keyed[i] = (keyed_index){key_of(&heightfield->grid, points[i]), i};
    lv_sort(keyed, order ? count : 0, sizeof *keyed, compare_keys);
    for (size_t i = 0; order && i < count; i++)
        order[i] = keyed[i].index;
    free(keyed);
    return order;
}
