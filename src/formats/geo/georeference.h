// Where a terrain lies on its planet. This is the folder's main header: dataset.h reads rasters, and crs.h describes
// coordinate systems.
//
//     const lv_georeference *georeference = lv_world_terrain(world)->georeference;
//     lv_vec2 point = {1.5218, 42.5063}; // longitude and latitude
//     if (lv_georeference_is_on_globe(georeference))
//         lv_georeference_from_degrees(georeference, &point, 1); // metres in terrain space
//
// Samples are never resampled, so terrain space keeps the raster's own axes, and a position is converted by way of its
// column and row. Every function is thread-safe. A point that cannot be converted becomes NaN.
#pragma once

#include "formats/geo/crs.h"
#include "formats/geo/geotransform.h"

typedef struct lv_georeference {
    lv_geotransform geotransform; // of the raster, whose row 0 is the terrain's last
    int cols, rows;
    lv_crs crs;   // may be none
    lv_vec2 cell; // metres between samples in terrain space. It starts as the true size, and the owner may change it

    // These are zero unless the CRS is on a globe. They hold at the middle of the map.
    lv_vec2 centre; // longitude and latitude
    double north;   // the heading of true north in terrain space, in degrees
    double shear;   // degrees by which the rows and columns are not at right angles on the ground
    lv_reprojection *to_degrees;
} lv_georeference;

// Measures the cells on the ground. Takes ownership of the CRS, also when it fails. Fails if the raster's coordinates
// are impossible in that CRS.
lv_georeference *lv_georeference_new(lv_geotransform geotransform, int cols, int rows, lv_crs crs, lv_error *err);
void lv_georeference_free(lv_georeference *georeference);

// Accepts NULL.
static inline bool lv_georeference_is_on_globe(const lv_georeference *georeference) {
    return georeference && lv_crs_is_on_globe(&georeference->crs);
}

// These convert between terrain space and the raster's own coordinates. Coordinates get rounded when they are written
// down, so a point that is off the map by at most 10 cm, and a hundredth of a cell, is moved onto its edge.
void lv_georeference_to_own(const lv_georeference *georeference, lv_vec2 *points, size_t count);
void lv_georeference_from_own(const lv_georeference *georeference, lv_vec2 *points, size_t count);

// The same for longitude, from -180 to 180, and latitude. The CRS must be on a globe.
void lv_georeference_to_degrees(const lv_georeference *georeference, lv_vec2 *points, size_t count);
void lv_georeference_from_degrees(const lv_georeference *georeference, lv_vec2 *points, size_t count);

// The longitudes and latitudes that the outer samples span. Across the antimeridian, min.x is greater than max.x.
lv_rect lv_georeference_bounds(const lv_georeference *georeference);

// Adds whole turns to a longitude, to bring it as near as possible to another.
static inline double lv_longitude_near(double longitude, double other) {
    return longitude - 360 * rint((longitude - other) / 360);
}
