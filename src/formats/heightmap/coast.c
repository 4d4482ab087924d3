// What reaches the edge of a map and is not land: wide voids, and a sea of zeros.
#include "formats/heightmap/load_context.h"

#include <stdlib.h>

enum { MAX_FILLED_DEPTH = 8 }; // columns or rows from any data
enum { SEA_ONE_IN = 100 };     // a sea is over this fraction of the samples

// The marks of the flood fills, besides those of lv_void_state.
enum { ZERO = 1, REACHES_EDGE = LV_VOID_NOT_LAND + 1 };

typedef struct flood {
    uint8_t *marks;
    int cols, rows;
    LV_ARRAY(uint32_t) seeds;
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
// no data within reach of it. Returns the area that is not land.
static size_t mark_deep_regions(flood *f, int *clear_rows) {
    enum { SIDE = 2 * MAX_FILLED_DEPTH + 1 };
    size_t area = 0;
    for (int col = 0; col < f->cols; col++)
        clear_rows[col] = MAX_FILLED_DEPTH; // there is no data off the map
    for (int row = 0; row < f->rows + MAX_FILLED_DEPTH; row++) {
        const uint8_t *marks = row < f->rows ? &f->marks[(size_t)row * (size_t)f->cols] : NULL;
        int clear_cols = MAX_FILLED_DEPTH;
        for (int ahead = 0; ahead < f->cols + MAX_FILLED_DEPTH; ahead++) {
            clear_cols = marks && ahead < f->cols && !marks[ahead] ? 0 : clear_cols + 1;
            const int col = ahead - MAX_FILLED_DEPTH;
            if (col < 0)
                continue;
            clear_rows[col] = clear_cols >= SIDE ? clear_rows[col] + 1 : 0;
            if (clear_rows[col] >= SIDE)
                area += fill(f, (size_t)(row - MAX_FILLED_DEPTH) * (size_t)f->cols + (size_t)col, REACHES_EDGE,
                             LV_VOID_NOT_LAND);
        }
    }
    return area;
}

// A cell needs all four of its corners.
static bool has_land(const lv_heightmap *map) {
    const size_t cols = (size_t)map->raster.cols;
    for (size_t at = 0; at + cols + 1 < lv_raster_area(&map->raster); at++) {
        const uint8_t *v = &map->voids[at];
        if ((at + 1) % cols && !((v[0] | v[1] | v[cols] | v[cols + 1]) & LV_VOID_NOT_LAND))
            return true;
    }
    return false;
}

bool lv_coast_find_voids(lv_heightmap *map, lv_error *err) {
    flood f = {map->voids, map->raster.cols, map->raster.rows};
    if (map->voids && fill_from_edge(&f, LV_VOID_FILLED, REACHES_EDGE)) {
        int *clear_rows = malloc((size_t)f.cols * sizeof *clear_rows);
        f.out_of_memory |= !clear_rows;
        map->not_land_count = clear_rows ? mark_deep_regions(&f, clear_rows) : 0;
        fill_from_edge(&f, REACHES_EDGE, LV_VOID_FILLED);
        free(clear_rows);
    }
    free(f.seeds.items);
    return (!f.out_of_memory || lv_out_of_memory(err)) &&
           (!map->voids || !map->not_land_count || has_land(map) ||
            LV_FAIL(err, LV_ERROR_CORRUPT, "has no land: only %zu of its samples have data, and no four form a cell",
                    lv_raster_area(&map->raster) - map->void_count));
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
