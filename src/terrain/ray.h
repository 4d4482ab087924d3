// Where a straight line meets the land. It skips empty space with the pyramid, steps from cell to cell, and tests the
// picker's own triangles. No line slips between two of them. Safe from any number of threads.
#pragma once

#include "math/ray.h"
#include "terrain/minmax_tree.h"

typedef struct lv_land_hit {
    double distance; // the ray's t
    lv_vec3 point;
    lv_vec3 normal; // of the triangle's upper side, unit length, whichever side was met
} lv_land_hit;

// Says where the land is not there for a ray, as in a cut. Zero is nowhere.
typedef struct lv_land_gaps {
    bool (*holds)(void *context, lv_vec3 point);
    void *context;
} lv_land_gaps;

// The first meeting, from either side.
bool lv_land_ray(const lv_pyramid *pyramid, const lv_ray *ray, lv_land_gaps gaps, lv_land_hit *hit);
