// Closest-point, ray and swept-sphere tests against a triangle. The tests are two-sided, and the triangle must not be
// degenerate.
#pragma once

#include "math/ray.h"

typedef struct lv_triangle {
    lv_vec3 corners[3]; // counter-clockwise from the front
} lv_triangle;

typedef void lv_triangle_visitor(void *context, const lv_triangle *triangle);

// The points within `radius` of a segment.
typedef struct lv_capsule {
    lv_vec3 from, to;
    double radius;
} lv_capsule;

// Not normalised: the length is twice the triangle's area.
static inline lv_vec3 lv_triangle_normal(const lv_triangle *t) {
    return lv_vec3_cross(lv_vec3_sub(t->corners[1], t->corners[0]), lv_vec3_sub(t->corners[2], t->corners[0]));
}

static inline bool lv_triangle_has_area(const lv_triangle *t) {
    const lv_vec3 normal = lv_triangle_normal(t);
    return lv_vec3_dot(normal, normal) > 0;
}

static inline lv_aabb lv_triangle_bounds(const lv_triangle *t) {
    return lv_aabb_include(lv_aabb_include((lv_aabb){t->corners[0], t->corners[0]}, t->corners[1]), t->corners[2]);
}

static inline lv_triangle lv_triangle_transform(lv_triangle t, lv_transform transform, double scale) {
    for (int i = 0; i < 3; i++)
        t.corners[i] = lv_transform_apply(transform, lv_vec3_scale(t.corners[i], scale));
    return t;
}

// The point of the triangle that is closest to `point`.
lv_vec3 lv_triangle_nearest(const lv_triangle *t, lv_vec3 point);

// The shortest vector from the triangle to a segment. Zero if they intersect.
lv_vec3 lv_triangle_to_segment(const lv_triangle *t, lv_vec3 from, lv_vec3 to);

// The ray's t at the hit, or infinity. Watertight: no ray slips between triangles that share an edge or a corner.
double lv_triangle_ray(const lv_triangle *t, const lv_ray *ray);

// The fraction of `motion`, from 0 to 1, at which a moving sphere first touches the triangle, or infinity. A sphere
// that already overlaps it gives 0 if it is moving further in, and otherwise infinity.
double lv_triangle_sweep(const lv_triangle *t, lv_sphere sphere, lv_vec3 motion);
