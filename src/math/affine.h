// Affine transforms, which unlike lv_transform may scale, shear and mirror.
#pragma once

#include "math/vec.h"

// The point (x, y, z) maps to origin + x * axes[0] + y * axes[1] + z * axes[2].
typedef struct lv_affine {
    lv_vec3 axes[3], origin;
} lv_affine;

#define LV_AFFINE_IDENTITY ((lv_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline lv_vec3 lv_affine_vector(const lv_affine *t, lv_vec3 v) {
    return lv_vec3_add_scaled(lv_vec3_add_scaled(lv_vec3_scale(t->axes[0], v.x), t->axes[1], v.y), t->axes[2], v.z);
}

static inline lv_vec3 lv_affine_point(const lv_affine *t, lv_vec3 p) {
    return lv_vec3_add(t->origin, lv_affine_vector(t, p));
}

// The result applies `inner` first, then `outer`.
static inline lv_affine lv_affine_multiply(const lv_affine *public_vec3, lv_affine inner) {
    return (lv_affine){{lv_affine_vector(public_vec3, inner.axes[0]), lv_affine_vector(public_vec3, inner.axes[1]),
                        lv_affine_vector(public_vec3, inner.axes[2])},
                       lv_affine_point(public_vec3, inner.origin)};
}

static inline bool lv_affine_mirrors(const lv_affine *t) {
    return lv_vec3_dot(lv_vec3_cross(t->axes[0], t->axes[1]), t->axes[2]) < 0;
}

// The transform for normals: the inverse transpose, up to a positive scale factor. Normalise the results.
static inline lv_affine lv_affine_for_normals(const lv_affine *t) {
    const double sign = lv_affine_mirrors(t) ? -1 : 1;
    lv_affine normals = {0};
    for (int i = 0; i < 3; i++)
        normals.axes[i] = lv_vec3_scale(lv_vec3_cross(t->axes[(i + 1) % 3], t->axes[(i + 2) % 3]), sign);
    return normals;
}
