// TIFF as a heightmap: its samples, and what the tags of GeoTIFF and of GDAL say about them.
// One with none of those tags is an image like any other.
#pragma once

#include "heightmap/reading.h"

bool lv_geotiff_read(const lv_file *file, lv_reading *r, lv_error *err);
