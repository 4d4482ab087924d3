// Removes T-junctions. Clipping a cutout from one triangle leaves vertices in the middle of its neighbours' edges.
// Other programs draw pinholes there, and treat the mesh as open, so each neighbour is split to share those vertices.
#pragma once

#include "math/bvh.h"
#include "math/triangle.h"

#define LV_WELD_DISTANCE 1e-7 // metres: far above the rounding error of clipping, and far below the smallest cell

// A zeroed struct is empty. Add all the corners, call lv_t_junctions_index, and then split each triangle.
typedef struct lv_t_junctions {
    LV_ARRAY(lv_vec2) corners;
    lv_bvh tree;
    LV_ARRAY(double) fractions; // scratch space: positions along the edge that is being split, from 0 to 1
    bool out_of_memory;
} lv_t_junctions;

void lv_t_junctions_add(lv_t_junctions *t_junctions, lv_vec2 corner);
void lv_t_junctions_index(lv_t_junctions *t_junctions);

// Visits the triangle itself if no corner lies on its edges. Otherwise it visits a fan that covers the triangle and
// uses all those corners.
void lv_t_junctions_split(lv_t_junctions *t_junctions, const lv_triangle *triangle, lv_triangle_visitor *visit,
                          void *context);

void lv_t_junctions_free(lv_t_junctions *t_junctions);
