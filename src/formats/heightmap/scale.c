// Decides a heightmap's cell size and vertical scale, and warns if the result looks like a misreading.
#include "formats/heightmap/load_context.h"

#include "core/text.h"
#include "terrain/sampler.h"

#define HIGHEST_SUMMIT 8850.0
#define CLIFF_SLOPE 3.0 // 72 degrees

enum { PROBES = 64, MIN_CLIFFS = 16 }; // the cells sampled along each side; and the fewest cliffs that give a warning

static bool resolve_cell_size(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    const lv_vec2 given = load->options.cell_size;
    const bool is_given = given.x != 0 || given.y != 0, is_known = load->cell.x != 0 || load->cell.y != 0;
    map->cell = is_given ? given : is_known ? load->cell : (lv_vec2){LV_STANDARD_CELL, LV_STANDARD_CELL};
    map->is_cell_guessed = !is_given && !is_known;
    if (map->is_cell_guessed)
        lv_load_context_assume(load, "cells of %g m (--cell-size)", LV_STANDARD_CELL);
    return lv_heightmap_allows_cell(map->cell) ||
           LV_FAIL(err, LV_ERROR_LIMIT, "cells of %g x %g m are outside the limits of %g to %g m; give --cell-size",
                   map->cell.x, map->cell.y, LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE);
}

static void set_range(lv_heightmap *map, double low, double high) {
    map->offset = low;
    map->scale = (high - low) / map->raster.white;
}

// On entry the map's `lowest` and `highest` are those of its unscaled samples.
static void resolve_height_scale(lv_load_context *load, lv_heightmap *map) {
    const lv_heightmap_options *options = &load->options;
    const lv_raster *raster = &map->raster;
    const bool is_unsigned = lv_sample_is_unsigned(raster->type), is_float = lv_sample_is_float(raster->type);
    const bool is_unscaled = load->scale == 1 && load->offset == 0;
    const bool may_be_normalised = is_float && lv_max(-map->lowest, map->highest) <= LV_MAX_NORMALISED;
    if (options->has_height_range && (may_be_normalised || (is_unsigned && (is_unscaled || !load->holds_metres)))) {
        set_range(map, options->height_range[0], options->height_range[1]);
        return;
    }
    // A GIS writes a placed 16-bit image either stretched to white or as plain metres, which stay far darker.
    load->holds_metres |= load->georeference && raster->white == UINT16_MAX && map->highest <= HIGHEST_SUMMIT;
    if (is_unsigned && !load->holds_metres) {
        const lv_area size = lv_area_is_empty(load->whole) ? (lv_area){0, 0, raster->cols, raster->rows} : load->whole;
        const double high = lv_max((size.cols - 1) * map->cell.x, (size.rows - 1) * map->cell.y) / 10;
        set_range(map, 0, high);
        map->is_range_guessed = true;
        lv_load_context_assume(load, "black is 0 m and white %g m (--height-range)", high);
        return;
    }
    map->offset = load->offset;
    map->scale = load->scale;
    if (options->has_height_range)
        lv_warn(load->log, "%s: holds metres already, so --height-range is not used; --height-scale multiplies them",
                load->path);
    if (options->has_height_scale || !is_unscaled || load->has_sidecar)
        return;
    if (!load->has_unit)
        lv_load_context_assume(load, "its values are metres (--height-scale)");
    if (may_be_normalised && map->highest > map->lowest)
        lv_warn(load->log,
                "%s: its values lie in about 0..1, so the terrain is only %.2g m high; give --height-scale K, or "
                "--height-range LO,HI",
                load->path, map->highest - map->lowest);
}

// Real terrain has cliffs, but is not mostly cliffs. Level cells, such as those of a sea, are no evidence either way.
static void check_slopes(const lv_load_context *load, const lv_heightmap *map) {
    const lv_raster *raster = &map->raster;
    int probed = 0, sloping = 0, cliffs = 0;
    for (int row = 0; row + 1 < raster->rows; row += 1 + raster->rows / PROBES) {
        for (int col = 0; col + 1 < raster->cols; col += 1 + raster->cols / PROBES) {
            const size_t at = lv_raster_index(raster, col, row);
            if (map->voids && map->voids[at])
                continue;
            const double z = lv_raster_get(raster, at);
            const double slope =
                fabs(map->scale) * hypot((lv_raster_get(raster, at + 1) - z) / map->cell.x,
                                         (lv_raster_get(raster, at + (size_t)raster->cols) - z) / map->cell.y);
            probed++;
            sloping += slope > 0;
            cliffs += slope > CLIFF_SLOPE;
        }
    }
    if (cliffs >= MIN_CLIFFS && 2 * cliffs > sloping && 5 * cliffs > probed)
        lv_warn(load->log, "%s: most slopes are over 70 degrees with cells of %g x %g m; check --cell-size and %s%s",
                load->path, map->cell.x, map->cell.y,
                load->holds_metres || !lv_sample_is_unsigned(raster->type) ? "--height-scale" : "--height-range",
                load->is_headerless ? ", or --raw-size and --raw-type" : "");
}

// Warns of values that programs often use as undeclared nodata. They could be real heights, so they are kept.
static void check_extremes(const lv_load_context *load, double min, double max) {
    const bool is_low = min == -9999 || min == -32767 || min == -99999 || min == -999;
    const bool is_high =
        load->holds_metres && load->scale == 1 && (max == 9999 || max == 32767 || max == 65535 || max == 99999);
    if (is_low || is_high)
        lv_warn(load->log, "%s: its %s value is %g, which often marks missing data; if so, give --nodata %g",
                load->path, is_low ? "lowest" : "highest", is_low ? min : max, is_low ? min : max);
}

bool lv_scale_resolve(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    if (!resolve_cell_size(load, map, err))
        return false;
    lv_heightmap_compute_range(map);
    const double min = map->lowest, max = map->highest;
    resolve_height_scale(load, map);
    if (load->options.has_height_scale) {
        map->offset *= load->options.height_scale;
        map->scale *= load->options.height_scale;
    }
    const double a = map->offset + map->scale * min, b = map->offset + map->scale * max;
    const lv_exact_text extreme = lv_text_exact(fabs(a) > fabs(b) ? min : max);
    if (!(fabs(a) <= LV_MAX_HEIGHT && fabs(b) <= LV_MAX_HEIGHT))
        return LV_FAIL(err, LV_ERROR_LIMIT,
                       "it has the value %s, and heights must lie within %.0f m of zero; if that marks missing "
                       "data, give --nodata %s, and else see %s",
                       extreme.text, LV_MAX_HEIGHT, extreme.text,
                       load->is_headerless ? "--raw-type" : "--height-scale");
    map->lowest = lv_min(a, b);
    map->highest = lv_max(a, b);
    check_extremes(load, min, max);
    if (lv_area_is_empty(load->whole)) // the samples of a survey are not neighbours
        check_slopes(load, map);
    return true;
}
