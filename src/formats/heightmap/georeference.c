#include "formats/heightmap/georeference.h"

#include <string.h>

#include "core/array.h"
#include "formats/image/tiff.h"

lv_georeference lv_georeference_plain(lv_vec2 first_sample, lv_vec2 cell, bool is_in_degrees) {
    return (lv_georeference){
        .origin = {first_sample.x - cell.x / 2, first_sample.y + cell.y / 2},
        .right = {cell.x, 0},
        .down = {0, -cell.y},
        .key_count = 3,
        .keys = {{LV_GEO_KEY_MODEL, 0, 1, is_in_degrees ? LV_GEO_GEOGRAPHIC : LV_GEO_PROJECTED},
                 {LV_GEO_KEY_RASTER_TYPE, 0, 1, LV_GEO_PIXEL_IS_AREA},
                 is_in_degrees ? (lv_geo_key){LV_GEO_KEY_GEOGRAPHIC_SYSTEM, 0, 1, LV_GEO_WGS_84}
                               : (lv_geo_key){LV_GEO_KEY_LINEAR_UNIT, 0, 1, LV_GEO_METRE}},
    };
}

void lv_georeference_shift(lv_georeference *georeference, int col, int row) {
    georeference->origin = lv_vec2_add(georeference->origin, lv_vec2_add(lv_vec2_scale(georeference->right, col),
                                                                         lv_vec2_scale(georeference->down, row)));
}

#define IN_METRES "<GDALMetadata><Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">m</Item></GDALMetadata>"

bool lv_geotiff_write(FILE *stream, const lv_rows *heights, const lv_georeference *georeference, lv_error *err) {
    const lv_vec2 origin = georeference->origin, right = georeference->right, down = georeference->down;
    const bool is_north_up = right.y == 0 && down.x == 0;
    const double scale[] = {right.x, -down.y, 0}, tie[] = {0, 0, 0, origin.x, origin.y, 0};
    const double matrix[] = {right.x, down.x, 0, origin.x, right.y, down.y, 0, origin.y, 0, 0, 0, 0, 0, 0, 0, 1};
    lv_geo_key keys[1 + LV_GEO_MAX_KEYS] = {{1, 1, 0, (uint16_t)georeference->key_count}}; // GeoTIFF 1.0's header
    memcpy(keys + 1, georeference->keys, georeference->key_count * sizeof *keys);
    const lv_tiff_tag tags[] = {
        {LV_GEO_TAG_PIXEL_SCALE, LV_TIFF_DOUBLES, scale, is_north_up ? LV_COUNT(scale) : 0},
        {LV_GEO_TAG_TIE_POINTS, LV_TIFF_DOUBLES, tie, is_north_up ? LV_COUNT(tie) : 0},
        {LV_GEO_TAG_TRANSFORMATION, LV_TIFF_DOUBLES, matrix, is_north_up ? 0 : LV_COUNT(matrix)},
        {LV_GEO_TAG_KEYS, LV_TIFF_SHORTS, keys, georeference->key_count ? 4 * (1 + georeference->key_count) : 0},
        {LV_GEO_TAG_KEY_DOUBLES, LV_TIFF_DOUBLES, georeference->doubles, georeference->double_count},
        {LV_GEO_TAG_KEY_TEXT, LV_TIFF_TEXT, georeference->text, *georeference->text != '\0'},
        {LV_GEO_TAG_GDAL_METADATA, LV_TIFF_TEXT, IN_METRES, 1},
        {LV_GEO_TAG_GDAL_NODATA, LV_TIFF_TEXT, "nan", 1},
    };
    return lv_tiff_write_floats(stream, heights, tags, LV_COUNT(tags), err);
}
