// Polygon triangulation.
#pragma once

#include "model/model.h"

typedef LV_ARRAY(lv_vertex) lv_vertices;
typedef LV_ARRAY(uint32_t) lv_indices;

// Appends three indices for each triangle, with the winding of the face. The face may be concave, have collinear
// corners, or be joined to a hole by a doubled edge. Where it intersects itself, vertices are appended too. False when
// memory ran out.
bool lv_tessellate(lv_vertices *vertices, const uint32_t *corners, size_t count, lv_indices *triangles);
