// Where a draped image lies. Its edges lie on the map's, unless it has a pixel for each sample: then those pixels are
// centred on the samples.
#pragma once

#include "base/image.h"
#include "terrain/land.h"

// For a point in cells from the south-west sample. (0, 0) is the image's top left corner, and (1, 1) its bottom right.
static inline lv_vec2 lv_drape_uv(const lv_grid *grid, const lv_image *image, lv_vec2 cells) {
    const double extra = image->width == grid->last_gx + 1 && image->height == grid->last_gy + 1;
    return (lv_vec2){(cells.x + extra / 2) / (grid->last_gx + extra),
                     1 - (cells.y + extra / 2) / (grid->last_gy + extra)};
}
