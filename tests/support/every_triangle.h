// Brute-force references: a list of all terrain triangles, and a ray cast that tests each one.
#pragma once

#include "math/triangle.h"
#include "world/world.h"

typedef LV_ARRAY(lv_triangle) triangle_list;

// The mesher's triangles for every landblock, in world space. Cutouts are not applied.
triangle_list mesh_triangles(const lv_world *world);

// The t of a ray's first hit, or infinity. Each triangle is first enlarged by `margin`, a fraction of its size, which
// may be negative. This shares no code with the ray casts under test.
double ray_by_every_triangle(triangle_list triangles, lv_vec3 origin, lv_vec3 direction, double margin);
