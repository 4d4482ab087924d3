// A grid of heights, held in its file's own sample type.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "terrain/land.h"

enum { LV_HEIGHTMAP_MAX_SAMPLES = 16385 * 16385 }; // and LV_GRID_MAX_SIDE along either side

typedef enum lv_sample_type { LV_SAMPLE_U8, LV_SAMPLE_U16 } lv_sample_type;

// Row 0 is north. Sample (col, row) stands at x = col * cell.x, y = (rows - 1 - row) * cell.y.
typedef struct lv_heightmap {
    int cols, rows;
    lv_sample_type type;
    void *samples;
    lv_vec2 cell;
    double low, high; // metres that the type's lowest and highest values stand for
} lv_heightmap;

// Makes the samples, all zero. Cell size and heights are left for the caller. Refuses a size outside the limits.
bool lv_heightmap_new(lv_heightmap *map, int64_t cols, int64_t rows, lv_sample_type type, lv_error *err);
void lv_heightmap_free(lv_heightmap *map);

// The highest value of the sample type.
static inline unsigned lv_heightmap_full_scale(const lv_heightmap *map) {
    return map->type == LV_SAMPLE_U8 ? UINT8_MAX : UINT16_MAX;
}

static inline void lv_heightmap_store(lv_heightmap *map, int col, int row, unsigned value) {
    const size_t at = (size_t)row * (size_t)map->cols + (size_t)col;
    if (map->type == LV_SAMPLE_U8)
        ((uint8_t *)map->samples)[at] = (uint8_t)value;
    else
        ((uint16_t *)map->samples)[at] = (uint16_t)value;
}

// The map as land. It must stay where it is for as long as the land is used.
lv_land lv_heightmap_land(lv_heightmap *map);

// The lowest and highest height that occur.
void lv_heightmap_extremes(const lv_heightmap *map, double *lowest, double *highest);
