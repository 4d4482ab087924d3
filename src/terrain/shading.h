// Smooth terrain normals for lighting, by central differences. Queries never use them: they return the face normal.
#pragma once

#include <stddef.h>

#include "math/vec.h"

// The rise per metre at a sample, from its neighbours `before` and `after`, which are `to_before` and `to_after` metres
// away. If a neighbour has no terrain (NaN), the difference is one-sided.
static inline double lv_smooth_slope(double before, double z, double after, double to_before, double to_after) {
    const double run = (isnan(before) ? 0 : to_before) + (isnan(after) ? 0 : to_after);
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
