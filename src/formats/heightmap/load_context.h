// One heightmap on its way in: what the reader of each format fills in, and the later steps work on.
// No error of theirs names the file.
#pragma once

#include "formats/heightmap/georeference.h"
#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/options.h"
#include "image/raster.h"
#include "os/file.h"

enum { LV_ASSUMED_SIZE = 1024 };

typedef struct lv_load_context {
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
    bool has_sidecar;     // beside it, which settles its byte order

    lv_georeference georeference; // zero if the file does not say

    uint8_t *voids; // for each sample, whether it has no data. NULL until one is found
    size_t void_count;

    char assumed[LV_ASSUMED_SIZE];
} lv_load_context;

// Adds to the list of guesses. Each should name the option that changes it.
void lv_load_context_assume(lv_load_context *load, const char *format, ...) LV_PRINTF(2);

// Marks a sample, by row * cols + col, as having no data. False when memory ran out.
bool lv_load_context_add_void(lv_load_context *load, size_t sample);

// Sets the cell from one in degrees, by the WGS 84 ellipsoid at this latitude.
void lv_load_context_set_degrees(lv_load_context *load, lv_vec2 cell, double latitude);

// For a file that names no unit: whether a grid with these cells and bounds is likely to be in degrees.
bool lv_looks_like_degrees(lv_vec2 cell, lv_rect bounds);

// From an image's channels to one height for each sample: grey, or a code whose red, green and blue are the three
// digits of a number.

// Leaves a raster of one channel. Samples with an alpha of zero become voids, as do those that mean no data in a code.
bool lv_colour_decode(lv_load_context *load, lv_error *err);

// Samples that have no data.

// Marks those of a one-channel raster: the file's own marker, the user's, NaN, infinity, and the two that are often
// left undeclared, -32768 and the largest float of either sign. Fails if that leaves none.
bool lv_voids_find(lv_load_context *load, lv_error *err);

// Stretches a smooth skin over each void from its rim, so that it is nowhere higher or lower than known ground.
// The time grows with the raster's area alone. `voids` may be NULL, and may not mark every sample.
bool lv_voids_fill(lv_raster *raster, const uint8_t *voids, lv_error *err);

// Settles how large a map is, from what its file and the options say, and warns where that looks like a misread.

// Sets the cell, offset and scale of a map that has its samples and a scale of 1, and surveys it.
bool lv_scale_resolve(lv_load_context *load, lv_heightmap *map, lv_error *err);
