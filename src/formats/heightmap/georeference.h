// Where on Earth a heightmap lies: its geotransform and coordinate reference system (CRS), as GeoTIFF stores them.
// landview does not reproject. It keeps the georeference only to write it to an exported GeoTIFF.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "image/raster.h"
#include "math/vec.h"

// TIFF tags.
enum {
    LV_GEO_TAG_PIXEL_SCALE = 33550,
    LV_GEO_TAG_TIE_POINTS = 33922,
    LV_GEO_TAG_TRANSFORMATION = 34264,
    LV_GEO_TAG_KEYS = 34735,
    LV_GEO_TAG_KEY_DOUBLES = 34736,
    LV_GEO_TAG_KEY_TEXT = 34737,
    LV_GEO_TAG_GDAL_METADATA = 42112,
    LV_GEO_TAG_GDAL_NODATA = 42113,
};

// GeoKeys.
enum {
    LV_GEO_KEY_MODEL = 1024,
    LV_GEO_KEY_RASTER_TYPE = 1025,
    LV_GEO_KEY_GEOGRAPHIC_SYSTEM = 2048,
    LV_GEO_KEY_ANGULAR_UNIT = 2054,
    LV_GEO_KEY_LINEAR_UNIT = 3076,
    LV_GEO_KEY_LINEAR_UNIT_SIZE = 3077,
    LV_GEO_KEY_VERTICAL_SYSTEM = 4096,
    LV_GEO_KEY_VERTICAL_UNIT = 4099,
};

// Values of GeoKeys.
enum {
    LV_GEO_PROJECTED = 1,
    LV_GEO_GEOGRAPHIC = 2,
    LV_GEO_PIXEL_IS_AREA = 1,
    LV_GEO_PIXEL_IS_POINT = 2,
    LV_GEO_WGS_84 = 4326,
    LV_GEO_METRE = 9001,
};

enum { LV_GEO_MAX_KEYS = 64, LV_GEO_TEXT_SIZE = 4096 };

// An entry of the GeoKey directory. If `tag` is 0, `value` is the key's value. Otherwise it is an index into the
// doubles or the text.
typedef struct lv_geo_key {
    uint16_t key, tag, count, value;
} lv_geo_key;

// Pixel (col, row) is at origin + col * right + row * down. That is its outer corner, or its centre if the keys say
// LV_GEO_PIXEL_IS_POINT.
typedef struct lv_georeference {
    lv_vec2 origin, right, down;
    size_t key_count, double_count;
    lv_geo_key keys[LV_GEO_MAX_KEYS];
    double doubles[LV_GEO_MAX_KEYS];
    char text[LV_GEO_TEXT_SIZE];
} lv_georeference;

// Returns the georeference of a north-up grid. `first_sample` is the centre of its north-west pixel. The CRS is WGS 84
// if it is in degrees, and otherwise an unnamed one in metres.
lv_georeference lv_georeference_plain(lv_vec2 first_sample, lv_vec2 cell, bool is_in_degrees);

// Moves the origin to this pixel.
void lv_georeference_shift(lv_georeference *georeference, int col, int row);

// Writes a GeoTIFF of 32-bit floats. The heights are in metres, with NaN for no data. The stream must be seekable.
bool lv_geotiff_write(FILE *stream, const lv_rows *heights, const lv_georeference *georeference, lv_error *err);
