#include "heightmap/load.h"

#include "heightmap/png_reader.h"
#include "terrain/sampler.h"

bool lv_heightmap_recognise(const lv_file *file) {
    return lv_png_has_signature(file);
}

bool lv_heightmap_allows_cell(lv_vec2 size) {
    return size.x >= LV_MIN_CELL_SIZE && size.x <= LV_MAX_CELL_SIZE && size.y >= LV_MIN_CELL_SIZE &&
           size.y <= LV_MAX_CELL_SIZE;
}

bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_heightmap *map,
                       lv_error *err) {
    const bool has_cell_size = options->cell_size.x != 0 || options->cell_size.y != 0;
    const lv_vec2 cell = has_cell_size ? options->cell_size : (lv_vec2){LV_STANDARD_CELL, LV_STANDARD_CELL};
    const double *range = options->height_range;
    if (!lv_heightmap_allows_cell(cell))
        return LV_FAIL(err, LV_ERROR_USAGE, "the cell size must be %g to %g m", LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE);
    if (options->has_height_range && !(fabs(range[0]) <= LV_MAX_HEIGHT && fabs(range[1]) <= LV_MAX_HEIGHT))
        return LV_FAIL(err, LV_ERROR_USAGE, "the height range must lie within %.0f m of zero", LV_MAX_HEIGHT);
    if (!lv_png_read_heightmap(file, log, map, err))
        return false;
    map->cell = cell;
    map->low = options->has_height_range ? range[0] : 0;
    map->high = options->has_height_range ? range[1] : lv_max((map->cols - 1) * cell.x, (map->rows - 1) * cell.y) / 10;
    return true;
}
