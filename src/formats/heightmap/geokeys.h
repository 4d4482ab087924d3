// The units that a GeoTIFF states in keys of their own. GDAL reads everything else, but reports metres for two kinds of
// file that are in feet: one with a projection that has no code, and one whose vertical CRS is defined in metres, as
// NAVD88 is. Lidar software writes both.
#pragma once

#include "formats/image/tiff.h"

enum { LV_GEOKEYS_PROJECTED = 1, LV_GEOKEYS_GEOGRAPHIC = 2 };

// A unit that is not stated, or not known, is 1.
typedef struct lv_geokeys {
    int model;                         // -1 if there is none
    double linear_unit, vertical_unit; // metres
    double angular_unit;               // degrees
} lv_geokeys;

lv_geokeys lv_geokeys_read(const lv_tiff *tiff);
