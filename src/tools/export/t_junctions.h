// Clipping a cut out of one triangle leaves corners in the middle of its neighbours' sides. Other programs draw
// pinholes there, and take the mesh to be open. Stitching gives each such corner to the neighbour too.
#pragma once

#include "math/bvh.h"
#include "math/triangle.h"

#define LV_SAME_POINT 1e-7 // metres: far above what clipping rounds away, and far below the smallest cell

// Zero has none. Add the corners, file them, and then stitch.
typedef struct lv_stitches {
    LV_ARRAY(lv_vec2) corners;
    lv_box_tree tree;
    LV_ARRAY(double) shares; // of the way along the side that is being stitched
    bool out_of_memory;
} lv_stitches;

void lv_stitches_add(lv_stitches *stitches, lv_vec2 corner);
void lv_stitches_file(lv_stitches *stitches);

// Visits the triangle itself or, if its sides have corners on them, a fan of the same shape that uses them all.
void lv_stitch(lv_stitches *stitches, const lv_triangle *triangle, lv_triangle_visitor *visit, void *context);

void lv_stitches_free(lv_stitches *stitches);
