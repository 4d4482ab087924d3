// An excerpt of a paged terrain: one window of its heights, held in memory so that reading it never waits.
//
//     lv_excerpt excerpt;
//     if (lv_excerpt_read(&excerpt, heightfield, lv_window_over(&heightfield->grid, 4, rect))) {
//         const lv_heightfield coarse = lv_excerpt_heightfield(&excerpt);
//         printf("about %f\n", lv_sample_height_or(&coarse, rect.min, NAN));
//     }
//     lv_excerpt_free(&excerpt);
#pragma once

#include "terrain/pager.h"

typedef struct lv_excerpt {
    lv_grid grid; // of the whole terrain
    lv_window window;
    double *z; // south row first
} lv_excerpt;

// The caller frees the excerpt even on failure. False when memory ran out.
bool lv_excerpt_read(lv_excerpt *excerpt, const lv_heightfield *paged, lv_window window);
void lv_excerpt_free(lv_excerpt *excerpt);

// Keeps only a part of the window.
void lv_excerpt_crop(lv_excerpt *excerpt, lv_window part);

// A view on the whole terrain's grid. Samples between the level's own lie on its triangles, and those outside the
// window have no terrain. The excerpt must not move while a view is in use.
lv_heightfield lv_excerpt_heightfield(lv_excerpt *excerpt);

// A view of the window as a small map of its own, with one sample for each of its heights.
lv_heightfield lv_excerpt_as_map(lv_excerpt *excerpt);

// The height on the level's triangles at a point in terrain space, or NaN.
double lv_excerpt_height(const lv_excerpt *excerpt, lv_vec2 point);
