// The ways to lay out a mosaic, among which mosaic.c chooses. Each sets its size and `assumed`, and adds its tiles.
#pragma once

#include "formats/mosaic/mosaic.h"

typedef struct lv_layout_job {
    lv_mosaic *mosaic;
    const lv_paths *paths;
    const lv_tile_reader *reader;
    size_t first;          // the first tile that is not damaged
    lv_tile_header header; // of that tile
} lv_layout_job;

bool lv_layout_by_position(const lv_layout_job *job, lv_error *err);
bool lv_layout_by_number(const lv_layout_job *job, lv_error *err);
bool lv_layout_web_tiles(const lv_layout_job *job, lv_error *err);

// Sets the mosaic's size, or fails if it is over the limit.
bool lv_layout_set_size(const lv_layout_job *job, double cols, double rows, lv_error *err);
