// Where a straight line meets the land. It skips empty space with the pyramid, steps from cell to cell, and tests the
// picker's own triangles. No line slips between two of them. Safe from any number of threads.
#pragma once

#include "math/ray.h"
#include "terrain/minmax_tree.h"

typedef struct lv_heightfield_hit {
    double distance; // the ray's t
    lv_vec3 point;
    lv_vec3 normal; // of the triangle's upper side, unit length, whichever side was met
} lv_heightfield_hit;

// Says where the land is not there for a ray, as in a cut. Zero is nowhere.
typedef struct lv_heightfield_gaps {
    bool (*holds)(void *context, lv_vec3 point);
    void *context;
} lv_heightfield_gaps;

// The first meeting, from either side.
bool lv_heightfield_raycast(const lv_minmax_tree *minmax_tree, const lv_ray *ray, lv_heightfield_gaps gaps,
                            lv_heightfield_hit *hit);
