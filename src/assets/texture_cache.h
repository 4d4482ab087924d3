// The textures of a user's own files, each decoded once. One that is missing or damaged costs a warning, and is the
// placeholder. Adding is for one thread; after that any number may read.
#pragma once

#include "formats/model/import.h"

enum { LV_SWATCH_MAX_MIB = 4096 }; // of them all, decoded

typedef struct lv_swatch {
    lv_image image;
    lv_texture_id id;
    size_t solid, faint; // pixels that are wholly opaque; and neither nearly that nor nearly clear
} lv_swatch;

// Set the first two members and leave the rest zero.
typedef struct lv_swatches {
    lv_inputs *inputs;
    lv_log log;
    LV_ARRAY(lv_swatch *) all;
    lv_map by_key;
    lv_map faults; // text, by the file that is to blame
    size_t bytes;
} lv_swatches;

// These are NULL only when memory ran out.

// A magenta chequer.
const lv_swatch *lv_swatches_placeholder(lv_swatches *swatches);

const lv_swatch *lv_swatches_file(lv_swatches *swatches, const char *path);

// One that a model names. A file is looked for beside the model's other files, and its path is added to `used`.
const lv_swatch *lv_swatches_of_model(lv_swatches *swatches, const char *model, const lv_import *import,
                                      const lv_import_image *image, lv_paths *used);

// `colour`, or else white, with the opacity that `mask` has as its alpha, or else as its brightness. With any
// `transmission`, the opacity is one minus that times the mask's red.
const lv_swatch *lv_swatches_masked(lv_swatches *swatches, const lv_swatch *colour, const lv_swatch *mask,
                                    double transmission);

// Why a texture had to be done without: one that is this file, or that is embedded in it. NULL if none had.
const char *lv_swatches_fault(const lv_swatches *swatches, const char *path);

// The id of a swatch where its alpha counts.
lv_texture_id lv_swatch_cut_out_id(const lv_swatch *swatch);

// A copy for the caller to free.
bool lv_swatches_image(const lv_swatches *swatches, lv_texture_id id, lv_image *image, lv_error *err);

void lv_swatches_free(lv_swatches *swatches);
