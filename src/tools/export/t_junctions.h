// Clipping a cut out of one triangle leaves corners in the middle of its neighbours' sides. Other programs draw
// pinholes there, and take the mesh to be open. Stitching gives each such corner to the neighbour too.
#pragma once

#include "math/bvh.h"
#include "math/triangle.h"

#define LV_SAME_POINT 1e-7 // metres: far above what clipping rounds away, and far below the smallest cell

// Zero has none. Add the corners, file them, and then stitch.
typedef struct lv_t_junctions {
    LV_ARRAY(lv_vec2) corners;
    lv_bvh tree;
    LV_ARRAY(double) fractions; // of the way along the side that is being stitched
    bool out_of_memory;
} lv_t_junctions;

void lv_t_junctions_add(lv_t_junctions *t_junctions, lv_vec2 corner);
void lv_t_junctions_index(lv_t_junctions *t_junctions);

// Visits the triangle itself or, if its sides have corners on them, a fan of the same shape that uses them all.
void lv_t_junctions_split(lv_t_junctions *t_junctions, const lv_triangle *triangle, lv_triangle_visitor *visit,
                          void *context);

void lv_t_junctions_free(lv_t_junctions *t_junctions);
