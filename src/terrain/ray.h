// Where a straight line meets the land. It steps from cell to cell, and tests the picker's own triangles.
#pragma once

#include "terrain/sampler.h"

typedef struct lv_land_hit {
    double distance; // along the direction, in its lengths
    lv_vec3 point;
    lv_vec3 normal; // of the triangle, unit length, whichever side was met
} lv_land_hit;

// The first meeting at a distance beyond `after`, which may be -INFINITY for the whole line. The land's heights must
// all lie between `lowest` and `highest`. No line slips between two triangles.
bool lv_land_ray(const lv_land *land, double lowest, double highest, lv_vec3 origin, lv_vec3 direction, double after,
                 lv_land_hit *hit);
