#include "heightmap/heightmap.h"

#include <stdlib.h>

bool lv_heightmap_new(lv_heightmap *map, int64_t cols, int64_t rows, lv_sample_type type, lv_error *err) {
    *map = (lv_heightmap){0};
    if (cols < 2 || rows < 2)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%lld x %lld samples make no land: a heightmap needs at least 2 x 2",
                       (long long)cols, (long long)rows);
    if (cols > LV_GRID_MAX_SIDE || rows > LV_GRID_MAX_SIDE || cols * rows > LV_HEIGHTMAP_MAX_SAMPLES)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%lld x %lld samples is over the limit of %d in all and %d along a side",
                       (long long)cols, (long long)rows, LV_HEIGHTMAP_MAX_SAMPLES, LV_GRID_MAX_SIDE);
    void *samples = calloc((size_t)(cols * rows), type == LV_SAMPLE_U8 ? sizeof(uint8_t) : sizeof(uint16_t));
    if (!samples)
        return lv_out_of_memory(err);
    *map = (lv_heightmap){.cols = (int)cols, .rows = (int)rows, .type = type, .samples = samples};
    return true;
}

void lv_heightmap_free(lv_heightmap *map) {
    free(map->samples);
    *map = (lv_heightmap){0};
}

static unsigned value_at(const lv_heightmap *map, size_t at) {
    return map->type == LV_SAMPLE_U8 ? ((const uint8_t *)map->samples)[at] : ((const uint16_t *)map->samples)[at];
}

static double metres_per_step(const lv_heightmap *map) {
    return (map->high - map->low) / lv_heightmap_full_scale(map);
}

static void read_heights(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    const lv_heightmap map = *(const lv_heightmap *)source; // a copy, which writing to z cannot change
    const double step = metres_per_step(&map);
    for (int j = 0; j < rows; j++) {
        const size_t row = (size_t)(map.rows - 1 - gy[j]) * (size_t)map.cols;
        for (int i = 0; i < cols; i++)
            *z++ = map.low + step * value_at(&map, row + (size_t)gx[i]);
    }
}

lv_land lv_heightmap_land(lv_heightmap *map) {
    return (lv_land){{.cell = map->cell, .last_gx = map->cols - 1, .last_gy = map->rows - 1}, read_heights, map};
}

void lv_heightmap_extremes(const lv_heightmap *map, double *lowest, double *highest) {
    uint16_t least = UINT16_MAX, most = 0;
    const size_t count = (size_t)map->cols * (size_t)map->rows;
    for (size_t at = 0; at < count; at++) {
        const uint16_t value = (uint16_t)value_at(map, at);
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    const double a = map->low + metres_per_step(map) * least, b = map->low + metres_per_step(map) * most;
    *lowest = lv_min(a, b);
    *highest = lv_max(a, b);
}
