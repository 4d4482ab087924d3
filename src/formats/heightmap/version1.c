// The scale at which landview 0.1.0 opened a file. Scenes and bookmarks of version 1 hold positions at that scale, and
// scene/migrate.h needs it to keep them on their samples. Nothing else may use this file: its rules are the wrong ones.
#include "formats/heightmap/load_context.h"

#include <string.h>

#include "formats/heightmap/readers.h"
#include "formats/image/tiff.h"
#include "terrain/sampler.h"

enum { MODEL = 1024, ANGULAR_UNIT = 2054, LINEAR_UNIT = 3076, LINEAR_UNIT_SIZE = 3077 }; // GeoKeys
enum { PROJECTED = 1, GEOGRAPHIC = 2 };                                                  // models

// The units that it knew, by EPSG code: metres in the linear ones, and degrees in the angular ones.
static const double UNITS[][2] = {{9002, LV_FOOT}, {9003, LV_SURVEY_FOOT}, {9036, 1000},       {1033, 0.01},
                                  {1025, 0.001},   {9101, 180 / LV_PI},    {9104, 1 / 3600.0}, {9105, 0.9}};

static double unit_of(int code) {
    for (size_t i = 0; i < LV_COUNT(UNITS); i++)
        if (UNITS[i][0] == code)
            return UNITS[i][1];
    return 1;
}

// Returns a GeoKey's value if `tag` is 0, or else the index of its value in that tag. Returns -1 if the key is missing.
static int find_key(const lv_tiff *tiff, unsigned key, unsigned tag) {
    const uint16_t *entries;
    const size_t count = lv_tiff_shorts(tiff, LV_TIFF_GEO_KEYS, &entries);
    for (size_t at = 4; at + 4 <= count; at += 4)
        if (entries[at] == key && entries[at + 1] == tag)
            return entries[at + 3];
    return -1;
}

// It missed a unit that only the EPSG code implies.
static double linear_unit(const lv_tiff *tiff) {
    const double *doubles;
    const size_t count = lv_tiff_doubles(tiff, LV_TIFF_GEO_DOUBLES, &doubles);
    const int code = find_key(tiff, LINEAR_UNIT, 0), size = find_key(tiff, LINEAR_UNIT_SIZE, LV_TIFF_GEO_DOUBLES);
    if (size >= 0 && (size_t)size < count && doubles[size] > 0)
        return doubles[size];
    char citation[512];
    lv_tiff_text(tiff, LV_TIFF_GEO_TEXT, citation, sizeof citation);
    char *vertical = strstr(citation, " + ");
    if (vertical)
        *vertical = '\0';
    return code > 0                     ? unit_of(code)
           : strstr(citation, "(ftUS)") ? LV_SURVEY_FOOT
           : strstr(citation, "(ft)")   ? LV_FOOT
                                        : 1;
}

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

void lv_version1_note_geotiff(const lv_tiff *tiff, lv_load_context *load) {
    const double *values;
    const int model = find_key(tiff, MODEL, 0);
    if (!lv_tiff_doubles(tiff, LV_TIFF_PIXEL_SCALE, &values) &&
        !lv_tiff_doubles(tiff, LV_TIFF_TRANSFORMATION, &values)) {
        lv_version1_note_image(load);
        load->version1_was_image = model <= 0;
    } else if (model == GEOGRAPHIC) {
        load->version1_cell = cell_of_degrees(load, unit_of(find_key(tiff, ANGULAR_UNIT, 0)));
    } else if (model == PROJECTED) {
        load->version1_cell = lv_vec2_scale(lv_geotransform_pixel_size(&load->geotransform), linear_unit(tiff));
    } else {
        load->version1_cell = cell_without_crs(load, linear_unit(tiff));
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
