// Sidecar metadata: what the samples of an exported heightmap do not say by themselves. A PNG carries it in a text
// chunk, an EXR in a string attribute, and a raw file in a text file beside it. For example:
//
//     landview heightmap
//     samples 513x257
//     cell_size 4,4
//     height_range -20,60
//     nodata 0
//     diagonals sw-ne
#pragma once

#include "formats/heightmap/load_context.h"
#include "formats/image/png.h"

#define LV_SIDECAR_KEYWORD "landview" // of the text chunk or attribute

typedef struct lv_sidecar {
    int cols, rows;
    lv_vec2 cell;
    bool has_floats;        // the samples are metres, and not 16-bit
    double height_range[2]; // of 16-bit samples
    bool has_nodata;        // a sample of zero is a void
    bool flip_y;            // the first row is south
    lv_diagonal_rule diagonals;
} lv_sidecar;

// Formats the metadata.
lv_png_text lv_sidecar_text(const lv_sidecar *sidecar);

// Returns the sidecar path for a raw file, which is its whole name plus ".txt". The caller frees it. NULL when memory
// ran out.
char *lv_sidecar_path(const char *samples);

// These use the metadata for the options that the user left unset. Text without the first line shown above is ignored.
// The first is called after an image's raster is read, and the second before a raw file's.
bool lv_sidecar_apply_text(const char *text, lv_load_context *load, lv_error *err);
bool lv_sidecar_apply_file(const lv_file *samples, lv_load_context *load, lv_error *err);
