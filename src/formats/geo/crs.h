// Coordinate reference systems (CRSs), and reprojection between them. The first coordinate is always the easting or the
// longitude, whatever order the CRS's definition gives.
//
//     lv_crs utm;
//     lv_vec2 point = {500000, 4649776};
//     lv_reprojection *to_degrees = lv_crs_parse(&utm, "EPSG:32631", err)
//                                       ? lv_reprojection_new(utm.horizontal, utm.degrees, err) : NULL;
//     if (to_degrees)
//         lv_reproject(to_degrees, LV_FORWARD, &point, 1);
//     lv_reprojection_free(to_degrees);
//     lv_crs_free(&utm);
//
// WGS 84 alone needs no GDAL, so neither do SRTM tiles.
#pragma once

#include <stddef.h>

#include "core/error.h"
#include "math/vec.h"

#define LV_WGS_84 "EPSG:4326"
#define LV_FOOT 0.3048 // metres
#define LV_SURVEY_FOOT (1200.0 / 3937)

typedef enum lv_crs_kind {
    LV_CRS_NONE,
    LV_CRS_LOCAL, // it has a unit, but is not tied to any planet
    LV_CRS_GEOGRAPHIC,
    LV_CRS_PROJECTED,
} lv_crs_kind;

// A zeroed CRS is none. It owns its three definitions.
typedef struct lv_crs {
    lv_crs_kind kind;
    char name[128];                // a code such as "EPSG:32611" if it has one
    char *whole, *horizontal;      // its definition with and without any vertical CRS
    char *degrees;                 // the CRS of longitudes and latitudes: WGS 84, or another planet's own
    double unit;                   // metres per unit, or degrees per unit if it is geographic
    double vertical_unit;          // metres of height per unit: negative for depths, and 0 with no vertical CRS
    double semi_major, semi_minor; // of the ellipsoid of `degrees`, in metres
    bool is_on_earth;
} lv_crs;

// Accepts a code, a PROJ string, WKT or the text of a .prj file. On failure the CRS is none.
bool lv_crs_parse(lv_crs *crs, const char *definition, lv_error *err);
void lv_crs_free(lv_crs *crs);

// Returns true if the two are equivalent, whatever their names. A CRS that says nothing of heights matches any in
// metres.
bool lv_crs_is_same(const lv_crs *a, const lv_crs *b);

// Returns true if its coordinates can be converted to longitude and latitude.
static inline bool lv_crs_is_on_globe(const lv_crs *crs) {
    return crs->kind >= LV_CRS_GEOGRAPHIC;
}

// ---- Reprojection. Any number of threads may use one at once.

typedef struct lv_reprojection lv_reprojection;
typedef enum lv_direction { LV_FORWARD, LV_INVERSE } lv_direction;

// `from` and `to` are definitions that an lv_crs holds.
lv_reprojection *lv_reprojection_new(const char *from, const char *to, lv_error *err);
void lv_reprojection_free(lv_reprojection *reprojection);

// Converts points in place. A point that cannot be converted becomes NaN.
void lv_reproject(lv_reprojection *reprojection, lv_direction direction, lv_vec2 *points, size_t count);
