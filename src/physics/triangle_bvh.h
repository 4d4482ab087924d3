// A model's triangles in a bounding hierarchy, in its own space. Once built, any number of threads may ask.
#pragma once

#include "math/bvh.h"
#include "math/triangle.h"
#include "model/model.h"

// Zero has none.
typedef struct lv_shape {
    LV_ARRAY(struct lv_small_triangle) triangles;
    lv_box_tree tree;
} lv_shape;

// Fills in an empty shape from a model at its full detail. The caller frees it. False when memory ran out.
bool lv_shape_build(lv_shape *shape, const lv_model *model, bool with_soft_parts);
void lv_shape_free(lv_shape *shape);

// Visits each triangle that touches the box, and a few that are near it.
void lv_shape_near(const lv_shape *shape, lv_box box, lv_triangle_visitor *visit, void *context);

// The ray's t at the first triangle, or infinity.
double lv_shape_ray(const lv_shape *shape, lv_ray ray, lv_triangle *met);
