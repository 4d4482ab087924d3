#include "formats/heightmap/coast.h"

#include <stdlib.h>
#include <string.h>

enum { SEA_ONE_IN = 100 }; // a sea is over this fraction of the samples

// The marks of the flood fills, besides those of lv_void_state.
enum { ZERO = 1, REACHES_EDGE = LV_VOID_NOT_LAND + 1, VISITED };

typedef struct flood {
    uint8_t *marks;
    int cols, rows;
    LV_ARRAY(uint32_t) seeds;
    lv_rect bounds; // of the samples that fills have reached
    bool out_of_memory;
} flood;

// Pushes the start of each run of `from` among these samples.
static void seed_runs(flood *f, size_t first, size_t last, uint8_t from) {
    for (size_t at = first; at <= last; at++)
        if (f->marks[at] == from && (at == first || f->marks[at - 1] != from))
            f->out_of_memory |= !LV_PUSH(&f->seeds, (uint32_t)at);
}

// A scanline flood fill of the region that is joined to a sample along rows and columns. Returns its area.
static size_t fill(flood *f, size_t start, uint8_t from, uint8_t to) {
    const size_t cols = (size_t)f->cols;
    size_t area = 0;
    seed_runs(f, start, start, from);
    while (f->seeds.count) {
        size_t first = f->seeds.items[--f->seeds.count], last = first;
        const size_t row_start = first / cols * cols;
        if (f->marks[first] != from)
            continue;
        while (first > row_start && f->marks[first - 1] == from)
            first--;
        while (last + 1 < row_start + cols && f->marks[last + 1] == from)
            last++;
        for (size_t at = first; at <= last; at++, area++)
            f->marks[at] = to;
        const double row = (double)row_start / (double)cols;
        f->bounds =
            lv_rect_union(f->bounds, (lv_rect){{(double)(first - row_start), row}, {(double)(last - row_start), row}});
        if (row_start)
            seed_runs(f, first - cols, last - cols, from);
        if (row_start + cols < cols * (size_t)f->rows)
            seed_runs(f, first + cols, last + cols, from);
    }
    return area;
}

// The index of each sample on the edge, for `n` from 0 to 2 * (cols + rows) - 1.
static size_t edge_sample(int cols, int rows, int n) {
    const int along = n / 2, is_far = n % 2;
    return along < cols ? (size_t)(is_far * (rows - 1)) * (size_t)cols + (size_t)along
                        : (size_t)(along - cols) * (size_t)cols + (size_t)(is_far * (cols - 1));
}

// Fills each region that reaches the edge, and returns the area of the largest.
static size_t fill_from_edge(flood *f, uint8_t from, uint8_t to) {
    size_t largest = 0;
    for (int n = 0; n < 2 * (f->cols + f->rows); n++) {
        const size_t area = fill(f, edge_sample(f->cols, f->rows, n), from, to);
        largest = area > largest ? area : largest;
    }
    return largest;
}

// A sample is deep if the square around it has no data. `clear_rows` counts, for each column, the latest rows that have
// no data within reach of it.
static void mark_deep_regions(flood *f, int depth) {
    const int side = 2 * depth + 1;
    int *clear_rows = malloc((size_t)f->cols * sizeof *clear_rows);
    if (!clear_rows) {
        f->out_of_memory = true;
        return;
    }
    for (int col = 0; col < f->cols; col++)
        clear_rows[col] = depth; // there is no data off the map
    for (int row = 0; row < f->rows + depth; row++) {
        const uint8_t *marks = row < f->rows ? &f->marks[(size_t)row * (size_t)f->cols] : NULL;
        int clear_cols = depth;
        for (int ahead = 0; ahead < f->cols + depth; ahead++) {
            clear_cols = marks && ahead < f->cols && !marks[ahead] ? 0 : clear_cols + 1;
            const int col = ahead - depth;
            if (col < 0)
                continue;
            clear_rows[col] = clear_cols >= side ? clear_rows[col] + 1 : 0;
            if (clear_rows[col] >= side)
                fill(f, (size_t)(row - depth) * (size_t)f->cols + (size_t)col, REACHES_EDGE, LV_VOID_NOT_LAND);
        }
    }
    free(clear_rows);
}

static void spread_from_missing_tiles(flood *f) {
    const size_t cols = (size_t)f->cols;
    for (size_t start = 0; start < cols * (size_t)f->rows; start += cols) {
        const uint8_t *row = &f->marks[start];
        for (size_t col = memchr(row, LV_VOID_FILLED, cols) ? 0 : cols; col < cols; col++) {
            const uint8_t *at = &row[col];
            if (*at == LV_VOID_FILLED &&
                ((col && at[-1] == LV_VOID_NOT_LAND) || (col + 1 < cols && at[1] == LV_VOID_NOT_LAND) ||
                 (start && *(at - cols) == LV_VOID_NOT_LAND) ||
                 (start + cols < cols * (size_t)f->rows && at[cols] == LV_VOID_NOT_LAND)))
                fill(f, start + col, LV_VOID_FILLED, LV_VOID_NOT_LAND);
        }
    }
}

// Whatever has not been found to be not land is filled. Returns the area that is not land.
static size_t clear_marks(flood *f) {
    size_t not_land = 0;
    for (uint8_t *at = f->marks, *end = at + (size_t)f->cols * (size_t)f->rows; at < end; at++) {
        *at = *at > LV_VOID_NOT_LAND ? LV_VOID_FILLED : *at;
        not_land += *at == LV_VOID_NOT_LAND;
    }
    free(f->seeds.items);
    return not_land;
}

bool lv_coast_find_voids(lv_heightmap *map, lv_error *err) {
    flood f = {map->voids, map->raster.cols, map->raster.rows};
    if (!map->voids)
        return true;
    if (memchr(f.marks, LV_VOID_NOT_LAND, lv_raster_area(&map->raster)))
        spread_from_missing_tiles(&f);
    if (fill_from_edge(&f, LV_VOID_FILLED, REACHES_EDGE))
        mark_deep_regions(&f, LV_MAX_FILLED_DEPTH);
    map->not_land_count = clear_marks(&f);
    return !f.out_of_memory || lv_out_of_memory(err);
}

// A cell needs all four of its corners.
bool lv_coast_check_has_land(const lv_heightmap *map, lv_error *err) {
    const size_t cols = (size_t)map->raster.cols;
    for (size_t at = 0; map->not_land_count && at + cols + 1 < lv_raster_area(&map->raster); at++) {
        const uint8_t *v = &map->voids[at];
        if ((at + 1) % cols && !((v[0] | v[1] | v[cols] | v[cols + 1]) & LV_VOID_NOT_LAND))
            return true;
    }
    return !map->not_land_count ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "has no land: only %zu of its samples have data, and no four form a cell",
                   lv_raster_area(&map->raster) - map->void_count);
}

// A bit for each side of the area that the bounds reach.
static int sides_reached(lv_rect bounds, lv_area area) {
    return (bounds.min.x == area.col) | (bounds.min.y == area.row) << 1 |
           (bounds.max.x == area.col + area.cols - 1) << 2 | (bounds.max.y == area.row + area.rows - 1) << 3;
}

// Marks the void at a sample. Returns true if it goes on outside the block, and may yet prove to be not land.
static bool judge_void(flood *f, size_t start, const lv_coast_window *window) {
    f->bounds = LV_EMPTY_RECT;
    fill(f, start, LV_VOID_FILLED, VISITED);
    const lv_rect bounds = f->bounds;
    const int edges = sides_reached(bounds, window->map);
    const bool is_vast = lv_max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) >= window->max_span;
    if (edges || is_vast)
        fill(f, start, VISITED, REACHES_EDGE);
    return !is_vast && (sides_reached(bounds, (lv_area){0, 0, f->cols, f->rows}) & ~edges);
}

bool lv_coast_judge_window(lv_samples *block, const lv_coast_window *window, bool *is_settled, lv_error *err) {
    flood f = {block->voids, block->raster.cols, block->raster.rows};
    const size_t area = lv_raster_area(&block->raster);
    LV_ARRAY(size_t) open = {0}; // a sample of each void that leaves the block
    if (memchr(f.marks, LV_VOID_NOT_LAND, area))
        spread_from_missing_tiles(&f);
    for (int row = 0; row < window->core.rows; row++) {
        const size_t first = lv_raster_index(&block->raster, window->core.col, window->core.row + row);
        for (size_t at = first; at < first + (size_t)window->core.cols; at++)
            if (f.marks[at] == LV_VOID_FILLED && judge_void(&f, at, window))
                f.out_of_memory |= !LV_PUSH(&open, at);
    }
    if (memchr(f.marks, REACHES_EDGE, area))
        mark_deep_regions(&f, window->max_depth);
    *is_settled = true;
    for (size_t i = 0; i < open.count; i++)
        *is_settled &= f.marks[open.items[i]] == LV_VOID_NOT_LAND;
    free(open.items);
    clear_marks(&f);
    return !f.out_of_memory || lv_out_of_memory(err);
}

static bool is_zero(const lv_heightmap *map, size_t at, double sample) {
    return map->offset + map->scale * sample == 0 && !(map->voids && map->voids[at]);
}

static bool has_zero_on_edge(const lv_heightmap *map) {
    for (int n = 0; n < 2 * (map->raster.cols + map->raster.rows); n++) {
        const size_t at = edge_sample(map->raster.cols, map->raster.rows, n);
        if (is_zero(map, at, lv_raster_get(&map->raster, at)))
            return true;
    }
    return false;
}

bool lv_coast_find_sea(lv_heightmap *map, lv_error *err) {
    const size_t area = lv_raster_area(&map->raster);
    if (!has_zero_on_edge(map))
        return true;
    flood f = {malloc(area), map->raster.cols, map->raster.rows};
    double samples[LV_RASTER_RUN];
    for (size_t at = 0; f.marks && at < area; at += LV_RASTER_RUN)
        for (size_t i = 0, count = lv_raster_get_run(&map->raster, at, samples); i < count; i++)
            f.marks[at + i] = is_zero(map, at + i, samples[i]) ? ZERO : 0;
    map->has_sea = f.marks && fill_from_edge(&f, ZERO, REACHES_EDGE) * SEA_ONE_IN > area;
    const bool ok = f.marks && !f.out_of_memory;
    free(f.marks);
    free(f.seeds.items);
    return ok || lv_out_of_memory(err);
}
