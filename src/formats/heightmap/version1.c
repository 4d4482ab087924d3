// The scale at which landview 0.1.0 opened a file. Scenes and bookmarks of version 1 hold positions at that scale, and
// scene/migrate.h needs it to keep them on their samples. Nothing else may use this file: its rules are the wrong ones.
#include "formats/heightmap/load_context.h"

#include "formats/heightmap/geokeys.h"
#include "formats/heightmap/readers.h"
#include "terrain/sampler.h"

// It measured all degrees on WGS 84, on any planet. `unit` is degrees per unit.
static lv_vec2 cell_of_degrees(const lv_load_context *load, double unit) {
    const double radius = 6378137.0, eccentricity_squared = 6.69437999014e-3;
    const lv_vec2 middle = {load->raster.cols / 2.0, load->raster.rows / 2.0};
    const lv_vec2 cell = lv_vec2_scale(lv_geotransform_pixel_size(&load->geotransform), lv_radians(unit));
    const double latitude = lv_radians(unit * lv_geotransform_apply(&load->geotransform, middle).y);
    const double w = 1 - eccentricity_squared * sin(latitude) * sin(latitude);
    return (lv_vec2){cell.x * radius * cos(latitude) / sqrt(w),
                     cell.y * radius * (1 - eccentricity_squared) / (w * sqrt(w))};
}

static lv_vec2 cell_without_crs(const lv_load_context *load, double unit) {
    return lv_geotransform_fits_degrees(&load->geotransform, load->raster.cols, load->raster.rows, LV_MAX_DEGREE_CELL)
               ? cell_of_degrees(load, 1)
               : lv_vec2_scale(lv_geotransform_pixel_size(&load->geotransform), unit);
}

void lv_version1_note_grid(lv_load_context *load) {
    load->version1_cell = cell_without_crs(load, 1);
}

void lv_version1_note_image(lv_load_context *load) {
    load->version1_cell = (lv_vec2){LV_STANDARD_CELL, LV_STANDARD_CELL};
    load->version1_was_image = true;
}

// It missed a unit that only the EPSG code implies.
void lv_version1_note_geotiff(const lv_tiff *tiff, lv_load_context *load) {
    const double *values;
    const lv_geokeys keys = lv_geokeys_read(tiff);
    if (!lv_tiff_doubles(tiff, LV_TIFF_PIXEL_SCALE, &values) &&
        !lv_tiff_doubles(tiff, LV_TIFF_TRANSFORMATION, &values)) {
        lv_version1_note_image(load);
        load->version1_was_image = keys.model <= 0;
    } else if (keys.model == LV_GEOKEYS_GEOGRAPHIC) {
        load->version1_cell = cell_of_degrees(load, keys.angular_unit);
    } else if (keys.model == LV_GEOKEYS_PROJECTED) {
        load->version1_cell = lv_vec2_scale(lv_geotransform_pixel_size(&load->geotransform), keys.linear_unit);
    } else {
        load->version1_cell = cell_without_crs(load, keys.linear_unit);
    }
}

// It read depths as heights, and gave an image a default range that followed from its cell size.
lv_version1_scale lv_version1_scale_of(const lv_load_context *load, const lv_heightmap *map) {
    const lv_heightmap_options *options = &load->options;
    const lv_raster *raster = &map->raster;
    if (!load->georeference || !lv_heightmap_allows_cell(load->version1_cell))
        return (lv_version1_scale){.height_factor = 1};
    lv_version1_scale old = {load->version1_cell, load->vertical_unit < 0 ? -1 : 1};
    const lv_vec2 cell = options->cell_size.x != 0 ? map->cell : old.cell;
    if (load->version1_was_image && lv_sample_is_unsigned(raster->type) && !options->has_height_range &&
        load->scale == 1 && map->scale != 0)
        old.height_factor = lv_max((raster->cols - 1) * cell.x, (raster->rows - 1) * cell.y) / 10 / raster->white *
                            (options->has_height_scale ? options->height_scale : 1) / map->scale;
    return old;
}
