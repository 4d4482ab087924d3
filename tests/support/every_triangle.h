// Slow references: all of the land's triangles, and a ray that tries each in turn.
#pragma once

#include "math/triangle.h"
#include "world/world.h"

typedef LV_ARRAY(lv_triangle) triangle_list;

// From the mesher, landblock by landblock, placed in the world. Cuts are not applied.
triangle_list mesh_triangles(const lv_world *world);

// The t of the first triangle that a ray passes through, or infinity. Each is first widened by `margin`, a share of its
// size, which may be negative. It shares no code with the product's rays.
double ray_by_every_triangle(triangle_list triangles, lv_vec3 origin, lv_vec3 direction, double margin);
