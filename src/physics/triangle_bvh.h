// A bounding volume hierarchy (BVH) over a model's triangles, in model space. Once it is built, any number of threads
// may query it.
#pragma once

#include "math/bvh.h"
#include "math/triangle.h"
#include "model/model.h"

// A zeroed struct is empty.
typedef struct lv_triangle_bvh {
    LV_ARRAY(struct lv_float_triangle) triangles;
    lv_bvh tree;
} lv_triangle_bvh;

// Fills in an empty BVH from a model at full detail. The caller frees it even on failure. False when memory ran out.
bool lv_triangle_bvh_build(lv_triangle_bvh *bvh, const lv_model *model, bool with_soft_parts);
void lv_triangle_bvh_free(lv_triangle_bvh *bvh);

size_t lv_triangle_bvh_bytes(const lv_triangle_bvh *bvh);

// Visits each triangle that touches the box, and a few that are near it.
void lv_triangle_bvh_query_box(const lv_triangle_bvh *bvh, lv_aabb box, lv_triangle_visitor *visit, void *context);

// Returns the ray's t at the first triangle, and sets `hit` to that triangle. INFINITY if there is none.
double lv_triangle_bvh_ray(const lv_triangle_bvh *bvh, lv_ray ray, lv_triangle *hit);
