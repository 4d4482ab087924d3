// Writing heights as a GeoTIFF of 32-bit floats.
#pragma once

#include <stdio.h>

#include "heightmap/georeference.h"
#include "picture/raster.h"

// The rows are floats, in metres, with NaN for no data. The stream must be able to seek.
bool lv_geotiff_write(FILE *stream, const lv_rows *heights, const lv_georeference *place, lv_error *err);
