// One heightmap on its way in: what the reader of each format fills in, and the later steps work on.
// No error of theirs names the file.
#pragma once

#include "base/file.h"
#include "heightmap/georeference.h"
#include "heightmap/options.h"
#include "picture/raster.h"

enum { LV_ASSUMED_SIZE = 1024 };

typedef struct lv_reading {
    const char *path;
    const lv_heightmap_options *options;
    lv_log log;

    lv_raster raster;
    lv_vec2 cell;         // zero if the file does not say
    bool holds_metres;    // and not just shades between black and white, as an image does. Signed types always do
    bool knows_unit;      // the file says so, and it is no guess
    double offset, scale; // from a sample to metres
    double marker;        // the stored value that means no data; NaN if there is none
    bool is_headerless;   // so the options for such a file have been used
    bool has_note;        // beside it, which settles its byte order

    lv_georeference georeference; // zero if the file does not say

    uint8_t *voids; // for each sample, whether it has no data. NULL until one is found
    size_t void_count;

    char assumed[LV_ASSUMED_SIZE];
} lv_reading;

// Adds to the list of guesses. Each should name the option that changes it.
void lv_reading_assume(lv_reading *r, const char *format, ...) LV_PRINTF(2);

// Marks a sample, by row * cols + col, as having no data. False when memory ran out.
bool lv_reading_add_void(lv_reading *r, size_t sample);

// Sets the cell from one in degrees, by the WGS 84 ellipsoid at this latitude.
void lv_reading_set_degrees(lv_reading *r, lv_vec2 cell, double latitude);

// For a file that names no unit: whether a grid with these cells and bounds is likely to be in degrees.
bool lv_looks_like_degrees(lv_vec2 cell, lv_rect bounds);
