// Figures about a model, for those who examine one. It must not have been batched.
#pragma once

#include "model/model.h"

// The number of levels of detail, which is at least 1.
size_t lv_model_lod_count(const lv_model *model);

// Counts the triangles at a level of detail, with those of the parts.
size_t lv_model_lod_triangles(const lv_model *model, size_t level);

// The material at a point on the side that faces along `normal`, in the model's space and at full detail. NULL if no
// triangle is within `reach`.
const lv_material *lv_model_material_at(const lv_model *model, lv_vec3 point, lv_vec3 normal, double reach);
