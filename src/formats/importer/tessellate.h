// Cutting a face of any shape into triangles.
#pragma once

#include "model/model.h"

typedef LV_ARRAY(lv_vertex) lv_vertices;
typedef LV_ARRAY(uint32_t) lv_indices;

// Appends three indices for each, wound as the face is. It may be concave, have straight corners, or reach a hole by an
// edge that it has twice. Where it crosses itself, vertices are appended too. False when memory ran out.
bool lv_tessellate(lv_vertices *vertices, const uint32_t *corners, size_t count, lv_indices *triangles);
