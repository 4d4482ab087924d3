// The state of a heightmap while it is being loaded, and the steps that all formats share. A format's reader fills in
// the context, and load.c then runs the steps. Their errors do not name the file, because load.c adds it.
#pragma once

#include "formats/heightmap/georeference.h"
#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/options.h"
#include "image/raster.h"
#include "os/file.h"

enum { LV_ASSUMED_SIZE = 1024 };

typedef struct lv_load_context {
    const char *path;
    lv_heightmap_options options; // the caller's, with defaults from any sidecar
    lv_log log;

    lv_raster raster;
    lv_vec2 cell;         // metres. Zero if the file does not say
    bool holds_metres;    // the samples are heights, not shades from black to white. Signed and float types always are
    bool has_unit;        // the file states its vertical unit
    double offset, scale; // from a sample to metres
    double nodata;        // the stored value that marks a void; NaN if there is none
    bool is_headerless;   // the options for raw files have been used
    bool has_sidecar;     // a sidecar file has confirmed the byte order

    lv_georeference georeference; // zero if the file does not say

    uint8_t *voids; // nonzero for each sample with no data. NULL until one is found
    size_t void_count;

    char assumed[LV_ASSUMED_SIZE];
} lv_load_context;

// Appends a guess to `assumed`. The text should name the option that overrides the guess.
void lv_load_context_assume(lv_load_context *load, const char *format, ...) LV_PRINTF(2);

// Marks the sample at index row * cols + col as a void. Returns false when memory ran out.
bool lv_load_context_add_void(lv_load_context *load, size_t sample);

// Sets the cell size from one in degrees, measured on the WGS 84 ellipsoid at this latitude.
void lv_load_context_set_degrees(lv_load_context *load, lv_vec2 cell, double latitude);

// Returns true if a grid with this cell size and these bounds is probably in degrees. For files that name no unit.
bool lv_looks_like_degrees(lv_vec2 cell, lv_rect bounds);

// ---- The shared steps, in order

// Reduces the raster to one channel, by taking its grey or decoding an RGB height encoding. Samples with an alpha of
// zero, or with the encoding's nodata value, become voids.
bool lv_colour_decode(lv_load_context *load, lv_error *err);

// Marks the voids of a one-channel raster: the file's nodata value, the user's, NaN, infinity, and the two that are
// often undeclared, -32768 and the largest float of either sign. Fails if every sample is a void.
bool lv_voids_find(lv_load_context *load, lv_error *err);

// Fills each void by interpolating smoothly from its rim, so that no fill is higher or lower than the valid samples.
// The time depends only on the raster's area. `voids` may be NULL, and must leave at least one sample valid.
bool lv_voids_fill(lv_raster *raster, const uint8_t *voids, lv_error *err);

// Sets the map's cell size, offset, scale and height range from the file and the options, and warns if the result looks
// like a misreading. The map must have its samples and a scale of 1.
bool lv_scale_resolve(lv_load_context *load, lv_heightmap *map, lv_error *err);
