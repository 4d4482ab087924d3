// Measures how far the triangles of an exported grid lie from the terrain's own, before any rounding of the heights.
#pragma once

#include "tools/export/height_grid.h"

#define LV_VISIBLE_ERROR 0.05 // metres

typedef struct lv_surface_error {
    double worst;            // metres. It is the exact maximum over the region
    lv_vec2 where;           // in terrain space
    double visible_fraction; // of the ground, on which it exceeds LV_VISIBLE_ERROR. Zero for a resampled grid
} lv_surface_error;

// `diagonals` is the rule by which the grid's cells are split. False when memory ran out.
bool lv_surface_error_measure(const lv_heightfield *heightfield, const lv_height_grid *grid, lv_diagonal_rule diagonals,
                              lv_surface_error *error);
