// The smooth slope of the land, for lighting. Queries never use it: they give each triangle's own normal.
#pragma once

#include <stddef.h>

#include "math/vec.h"

// The rise per metre at a sample, from its neighbours `before` and `after`, which are `back` and `on` metres away.
// A neighbour that has no land (NaN) is left out.
static inline double lv_smooth_slope(double before, double z, double after, double back, double on) {
    const double run = (isnan(before) ? 0 : back) + (isnan(after) ? 0 : on);
    return run > 0 ? ((isnan(after) ? z : after) - (isnan(before) ? z : before)) / run : 0;
}

// The normal at element (i, j) of heights that were read at columns `gx` and rows `gy`, `cols` to a row.
// The element must have neighbours on all sides. `z` is its own height.
static inline lv_vec3 lv_smooth_normal(const double *heights, const int *gx, int cols, const int *gy, lv_vec2 cell,
                                       int i, int j, double z) {
    const double *at = heights + (size_t)j * (size_t)cols + (size_t)i;
    const double east = lv_smooth_slope(at[-1], z, at[1], (gx[i] - gx[i - 1]) * cell.x, (gx[i + 1] - gx[i]) * cell.x);
    const double north =
        lv_smooth_slope(at[-cols], z, at[cols], (gy[j] - gy[j - 1]) * cell.y, (gy[j + 1] - gy[j]) * cell.y);
    return lv_vec3_normalise((lv_vec3){-east, -north, 1});
}
