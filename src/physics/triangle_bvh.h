// A model's triangles in a bounding hierarchy, in its own space. Once built, any number of threads may ask.
#pragma once

#include "math/bvh.h"
#include "math/triangle.h"
#include "model/model.h"

// Zero has none.
typedef struct lv_triangle_bvh {
    LV_ARRAY(struct lv_small_triangle) triangles;
    lv_bvh tree;
} lv_triangle_bvh;

// Fills in an empty shape from a model at its full detail. The caller frees it. False when memory ran out.
bool lv_triangle_bvh_build(lv_triangle_bvh *shape, const lv_model *model, bool with_soft_parts);
void lv_triangle_bvh_free(lv_triangle_bvh *shape);

size_t lv_triangle_bvh_bytes(const lv_triangle_bvh *shape);

// Visits each triangle that touches the box, and a few that are near it.
void lv_triangle_bvh_query_box(const lv_triangle_bvh *shape, lv_aabb box, lv_triangle_visitor *visit, void *context);

// The ray's t at the first triangle, or infinity.
double lv_triangle_bvh_ray(const lv_triangle_bvh *shape, lv_ray ray, lv_triangle *met);
