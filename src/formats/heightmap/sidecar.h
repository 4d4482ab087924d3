// What 16-bit samples do not say of themselves: their size and scale. A PNG has the note in a text chunk, and bare
// samples have it in a file beside them. It reads:
//
//     landview heightmap
//     samples 513x257
//     cell_size 4,4
//     height_range -20,60
//     nodata 0
#pragma once

#include "formats/heightmap/load_context.h"
#include "formats/image/png.h"

#define LV_SIDECAR_KEYWORD "landview" // of the text chunk

typedef struct lv_sidecar {
    int cols, rows;
    lv_vec2 cell;
    double height_range[2];
    bool has_nodata; // a sample of zero has none
} lv_sidecar;

lv_png_text lv_sidecar_text(const lv_sidecar *sidecar);

// Where the note of a file of bare samples is: at its whole name and ".txt". For the caller to free.
char *lv_sidecar_path(const char *samples);

// Each gives `options` what they lack and the note has. A text that does not begin as a note does is ignored.
// The first is for a raster that has been read, and the second for one that is about to be.
bool lv_sidecar_apply_text(const char *text, const lv_load_context *load, lv_heightmap_options *options, lv_error *err);
bool lv_sidecar_apply_beside(const lv_file *samples, lv_load_context *load, lv_heightmap_options *options,
                             lv_error *err);
