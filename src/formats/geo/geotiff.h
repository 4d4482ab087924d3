// Writing a GeoTIFF DEM, through GDAL.
#pragma once

#include <stdio.h>

#include "formats/geo/geotransform.h"
#include "image/raster.h"

typedef struct lv_geotiff {
    lv_rows heights; // 32-bit floats, with NaN for no data
    lv_geotransform geotransform;
    const char *crs;       // a definition, or NULL for plain metres that are nowhere in particular
    bool is_in_metres;     // false if the heights are in the unit of the vertical CRS
    const char *diagonals; // the name of the rule that splits its cells, or NULL
} lv_geotiff;

// The file is uncompressed, so that any program can read it. It is put together in memory.
bool lv_geotiff_write(FILE *stream, const lv_geotiff *content, lv_error *err);
