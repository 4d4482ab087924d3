// A geotransform: the affine map from a raster's pixels to the coordinates of its CRS.
#pragma once

#include "math/vec.h"

// Pixel position (col, row) is at origin + col * right + row * down. (0, 0) is the outer corner of the first pixel, and
// (0.5, 0.5) is its centre. A zeroed geotransform is none.
typedef struct lv_geotransform {
    lv_vec2 origin, right, down;
} lv_geotransform;

static inline double lv_geotransform_determinant(const lv_geotransform *g) {
    return g->right.x * g->down.y - g->right.y * g->down.x;
}

static inline bool lv_geotransform_exists(const lv_geotransform *g) {
    return isnormal(lv_geotransform_determinant(g)) && isfinite(g->origin.x + g->origin.y);
}

static inline lv_vec2 lv_geotransform_apply(const lv_geotransform *g, lv_vec2 pixel) {
    return lv_vec2_add(g->origin, lv_vec2_add(lv_vec2_scale(g->right, pixel.x), lv_vec2_scale(g->down, pixel.y)));
}

static inline lv_vec2 lv_geotransform_invert(const lv_geotransform *g, lv_vec2 point) {
    const lv_vec2 p = lv_vec2_sub(point, g->origin);
    const double determinant = lv_geotransform_determinant(g);
    return (lv_vec2){(p.x * g->down.y - p.y * g->down.x) / determinant,
                     (p.y * g->right.x - p.x * g->right.y) / determinant};
}

// The lengths of a pixel's two sides, in the unit of the CRS.
static inline lv_vec2 lv_geotransform_pixel_size(const lv_geotransform *g) {
    return (lv_vec2){lv_vec2_length(g->right), lv_vec2_length(g->down)};
}

// The geotransform of a north-up grid. `first_sample` is the centre of its north-west pixel.
static inline lv_geotransform lv_geotransform_north_up(lv_vec2 first_sample, lv_vec2 cell) {
    return (lv_geotransform){{first_sample.x - cell.x / 2, first_sample.y + cell.y / 2}, {cell.x, 0}, {0, -cell.y}};
}

// Returns true if a raster of this size, with pixels under `max_cell` wide, could be in degrees.
static inline bool lv_geotransform_fits_degrees(const lv_geotransform *g, int cols, int rows, double max_cell) {
    const lv_rect earth = lv_rect_grow((lv_rect){{-180, -90}, {360, 90}}, max_cell);
    return lv_max(lv_vec2_length(g->right), lv_vec2_length(g->down)) < max_cell && lv_rect_contains(earth, g->origin) &&
           lv_rect_contains(earth, lv_geotransform_apply(g, (lv_vec2){cols, rows}));
}
