// Opening a heightmap file and giving it a scale.
#pragma once

#include "base/file.h"
#include "heightmap/heightmap.h"

// Metres.
#define LV_MIN_CELL_SIZE 0.001
#define LV_MAX_CELL_SIZE 1e5
#define LV_MAX_HEIGHT 1e7 // up or down

// Zero is the default for each.
typedef struct lv_heightmap_options {
    lv_vec2 cell_size; // default: 24 m
    bool has_height_range;
    double height_range[2]; // for the lowest and highest possible value. Default: 0 to a tenth of the longer side
} lv_heightmap_options;

bool lv_heightmap_allows_cell(lv_vec2 size);

// Whether the file's content is of a format that lv_heightmap_load reads.
bool lv_heightmap_recognise(const lv_file *file);

bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_heightmap *map,
                       lv_error *err);
