#include "formats/heightmap/heightmap.h"

#include <stdlib.h>

#include "image/raster.h"

_Static_assert((int)LV_RASTER_MAX_SIDE <= (int)LV_GRID_MAX_SIDE, "any raster must fit a grid");

void lv_heightmap_free(lv_heightmap *map) {
    lv_raster_free(&map->raster);
    free(map->voids);
    free(map->georeference);
    *map = (lv_heightmap){0};
}

void lv_heightmap_compute_range(lv_heightmap *map) {
    const lv_raster_range range = lv_raster_range_of(&map->raster);
    const double a = map->offset + map->scale * range.min, b = map->offset + map->scale * range.max;
    map->lowest = lv_min(a, b);
    map->highest = lv_max(a, b);
}

// `type` is a constant in the common calls, so the compiler removes the switch from the loop. The map is passed by
// value so that the compiler knows that writing to z cannot change it.
static inline void read_as(lv_heightmap map, lv_sample_type type, const int *gx, int cols, const int *gy, int rows,
                           double *z) {
    map.raster.type = type;
    for (int j = 0; j < rows; j++) {
        const size_t row = (size_t)(map.raster.rows - 1 - gy[j]) * (size_t)map.raster.cols;
        for (int i = 0; i < cols; i++)
            *z++ = map.offset + map.scale * lv_raster_get(&map.raster, row + (size_t)gx[i]);
    }
}

static void read_heights(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    const lv_heightmap *map = source;
    if (map->raster.type == LV_SAMPLE_U16)
        read_as(*map, LV_SAMPLE_U16, gx, cols, gy, rows, z);
    else if (map->raster.type == LV_SAMPLE_F32)
        read_as(*map, LV_SAMPLE_F32, gx, cols, gy, rows, z);
    else
        read_as(*map, map->raster.type, gx, cols, gy, rows, z);
}

lv_heightfield lv_heightmap_heightfield(lv_heightmap *map) {
    const lv_grid grid = {.cell = map->cell, .last_gx = map->raster.cols - 1, .last_gy = map->raster.rows - 1};
    const lv_sample_type type = map->raster.type;
    const lv_heightfield_samples samples = {.first = lv_raster_pixel(&map->raster, 0, grid.last_gy),
                                            .row = -map->raster.cols,
                                            .type = type == LV_SAMPLE_F32   ? LV_HEIGHTFIELD_F32
                                                    : type == LV_SAMPLE_I16 ? LV_HEIGHTFIELD_I16
                                                                            : LV_HEIGHTFIELD_U16,
                                            .offset = map->offset,
                                            .scale = map->scale};
    const bool is_common = type == LV_SAMPLE_F32 || type == LV_SAMPLE_I16 || type == LV_SAMPLE_U16;
    return (lv_heightfield){grid, read_heights, map, is_common ? samples : (lv_heightfield_samples){0}};
}

const lv_heightmap *lv_heightmap_of_heightfield(const lv_heightfield *heightfield) {
    return heightfield->read == read_heights ? heightfield->source : NULL;
}

bool lv_heightmap_is_void(const lv_heightmap *map, lv_vec2 point) {
    const lv_raster *raster = &map->raster;
    const int col = (int)lv_clamp(point.x / map->cell.x + 0.5, 0, raster->cols - 1);
    const int row = raster->rows - 1 - (int)lv_clamp(point.y / map->cell.y + 0.5, 0, raster->rows - 1);
    return map->voids && map->voids[lv_raster_index(raster, col, row)];
}
