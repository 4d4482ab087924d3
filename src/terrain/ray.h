// Ray casting against a heightfield. It skips empty space with the min-max tree, steps from cell to cell (a
// hierarchical DDA), and tests the picker's triangles. Watertight and thread-safe.
//
//     const lv_ray ray = {.origin = {0, 0, 80}, .direction = {1, 1, -0.3}, .t_max = INFINITY};
//     lv_heightfield_hit hit;
//     if (lv_heightfield_raycast(tree, &ray, (lv_heightfield_holes){0}, &hit))
//         printf("%f\n", hit.point.z);
#pragma once

#include "math/ray.h"
#include "terrain/minmax_tree.h"

typedef struct lv_heightfield_hit {
    double distance; // the ray's t
    lv_vec3 point;
    lv_vec3 normal; // of the triangle's upper side, whichever side was hit; unit length
} lv_heightfield_hit;

// Tells a ray cast where to pass through the terrain, as in a cutout. A zeroed value means that there are no holes.
typedef struct lv_heightfield_holes {
    bool (*contains)(void *context, lv_vec3 point);
    void *context;
} lv_heightfield_holes;

// Finds the first hit, from above or below. False if there is none.
bool lv_heightfield_raycast(const lv_minmax_tree *tree, const lv_ray *ray, lv_heightfield_holes holes,
                            lv_heightfield_hit *hit);
