#include "heightmap/georeference.h"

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

void lv_georeference_shift(lv_georeference *place, int col, int row) {
    place->origin =
        lv_vec2_add(place->origin, lv_vec2_add(lv_vec2_scale(place->right, col), lv_vec2_scale(place->down, row)));
}
