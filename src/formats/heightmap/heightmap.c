#include "formats/heightmap/heightmap.h"

#include <stdlib.h>

#include "formats/heightmap/paged/pages.h"
#include "terrain/shaped_ground.h"

_Static_assert((int)LV_MOSAIC_MAX_SIDE <= (int)LV_GRID_MAX_SIDE, "any raster or mosaic must fit a grid");

void lv_heightmap_free(lv_heightmap *map) {
    lv_raster_free(&map->raster);
    free(map->voids);
    lv_height_pages_close(map->pages);
    lv_georeference_free(map->georeference);
    lv_paths_free(&map->files);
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

static void read_land(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    const lv_heightmap *map = source;
    read_heights(source, gx, cols, gy, rows, z);
    for (int j = 0; j < rows; j++) {
        const uint8_t *voids = &map->voids[lv_raster_index(&map->raster, 0, map->raster.rows - 1 - gy[j])];
        for (int i = 0; i < cols; i++, z++)
            *z = voids[gx[i]] == LV_VOID_NOT_LAND ? NAN : *z;
    }
}

lv_heightfield lv_heightmap_filled_heightfield(lv_heightmap *map) {
    const lv_grid grid = {.cell = map->cell,
                          .last_gx = map->raster.cols - 1,
                          .last_gy = map->raster.rows - 1,
                          .diagonals = map->diagonals};
    if (map->pages)
        return (lv_heightfield){grid, lv_height_pages_read, map, .pager = &LV_HEIGHT_PAGER};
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

lv_heightfield lv_heightmap_heightfield(lv_heightmap *map) {
    const lv_heightfield filled = lv_heightmap_filled_heightfield(map);
    return map->not_land_count && !map->pages ? (lv_heightfield){filled.grid, read_land, map} : filled;
}

const lv_heightmap *lv_heightmap_of_heightfield(const lv_heightfield *heightfield) {
    heightfield = lv_heightfield_unshaped(heightfield);
    const bool is_map =
        heightfield->read == read_heights || heightfield->read == read_land || heightfield->pager == &LV_HEIGHT_PAGER;
    return is_map ? heightfield->source : NULL;
}

static bool has_no_data(const lv_heightmap *map, int gx, int gy) {
    return map->pages ? lv_height_pages_state(map->pages, gx, gy) != LV_HAS_DATA
                      : map->voids && map->voids[lv_raster_index(&map->raster, gx, map->raster.rows - 1 - gy)];
}

bool lv_heightmap_is_void(const lv_heightmap *map, lv_vec2 point) {
    return has_no_data(map, (int)lv_clamp(point.x / map->cell.x + 0.5, 0, map->raster.cols - 1),
                       (int)lv_clamp(point.y / map->cell.y + 0.5, 0, map->raster.rows - 1));
}

// The facet's "height" is the weight of its filled corners.
bool lv_heightmap_is_filled(const lv_heightmap *map, lv_vec2 point) {
    const double min_weight = 1e-3; // less is only the rounding of a point that was meant to be on a sample
    const lv_raster *raster = &map->raster;
    const lv_vec2 at = {point.x / map->cell.x, point.y / map->cell.y};
    const int gx = (int)lv_clamp(at.x, 0, raster->cols - 2), gy = (int)lv_clamp(at.y, 0, raster->rows - 2);
    double is_void[LV_CORNERS] = {0};
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        is_void[corner] = has_no_data(map, gx + lv_corner_east(corner), gy + lv_corner_north(corner));
    return lv_pick_facet(lv_pick_diagonal(map->diagonals, gx, gy), is_void, at.x - gx, at.y - gy).z > min_weight;
}
