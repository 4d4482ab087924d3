// Affine transforms, which may stretch, shear and mirror.
#pragma once

#include "math/vec.h"

// A point goes to origin + x * axes[0] + y * axes[1] + z * axes[2].
typedef struct lv_transform {
    lv_vec3 axes[3], origin;
} lv_transform;

#define LV_IDENTITY ((lv_transform){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline lv_vec3 lv_transform_vector(const lv_transform *t, lv_vec3 v) {
    return lv_vec3_along(lv_vec3_along(lv_vec3_scale(t->axes[0], v.x), t->axes[1], v.y), t->axes[2], v.z);
}

static inline lv_vec3 lv_transform_point(const lv_transform *t, lv_vec3 p) {
    return lv_vec3_add(t->origin, lv_transform_vector(t, p));
}

static inline lv_transform lv_transform_multiply(const lv_transform *outer, lv_transform inner) {
    return (lv_transform){{lv_transform_vector(outer, inner.axes[0]), lv_transform_vector(outer, inner.axes[1]),
                           lv_transform_vector(outer, inner.axes[2])},
                          lv_transform_point(outer, inner.origin)};
}

static inline bool lv_transform_mirrors(const lv_transform *t) {
    return lv_vec3_dot(lv_vec3_cross(t->axes[0], t->axes[1]), t->axes[2]) < 0;
}

// The inverse transpose, but for its size.
static inline lv_transform lv_transform_for_normals(const lv_transform *t) {
    const double sign = lv_transform_mirrors(t) ? -1 : 1;
    lv_transform normals = {0};
    for (int i = 0; i < 3; i++)
        normals.axes[i] = lv_vec3_scale(lv_vec3_cross(t->axes[(i + 1) % 3], t->axes[(i + 2) % 3]), sign);
    return normals;
}
