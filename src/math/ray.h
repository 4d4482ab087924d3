// Rays and line segments.
#pragma once

#include "math/vec.h"

// The points origin + t * direction, for t_min <= t <= t_max. Either limit may be infinite.
typedef struct lv_ray {
    lv_vec3 origin, direction;
    double from, until;
} lv_ray;

static inline lv_vec3 lv_ray_at(const lv_ray *ray, double t) {
    return lv_vec3_add_scaled(ray->origin, ray->direction, t);
}

// Transforms a ray into the local space of an object that is scaled and then transformed. Each point keeps its t.
static inline lv_ray lv_ray_to_local(lv_ray ray, lv_transform transform, double scale) {
    ray.origin = lv_vec3_scale(lv_transform_to_local(transform, ray.origin), 1 / scale);
    ray.direction = lv_vec3_scale(lv_quat_rotate(lv_quat_inverse(transform.rotation), ray.direction), 1 / scale);
    return ray;
}

static inline void lv_ray_clip_axis(lv_ray *ray, double origin, double direction, double low, double high) {
    if (direction == 0) {
        ray->until = origin >= low && origin <= high ? ray->until : -INFINITY;
        ray->from = origin >= low && origin <= high ? ray->from : INFINITY;
        return;
    }
    ray->from = lv_max(ray->from, ((direction > 0 ? low : high) - origin) / direction);
    ray->until = lv_min(ray->until, ((direction > 0 ? high : low) - origin) / direction);
}

// Clips a ray to a box (the slab method). If the ray misses, the result has t_min > t_max.
static inline lv_ray lv_ray_clip(lv_ray ray, lv_aabb box) {
    lv_ray_clip_axis(&ray, ray.origin.x, ray.direction.x, box.min.x, box.max.x);
    lv_ray_clip_axis(&ray, ray.origin.y, ray.direction.y, box.min.y, box.max.y);
    lv_ray_clip_axis(&ray, ray.origin.z, ray.direction.z, box.min.z, box.max.z);
    return ray;
}

// The t at which a ray enters a box, or infinity if it misses. Rounding never turns a grazing hit into a miss.
static inline double lv_ray_entry(lv_ray ray, lv_aabb box) {
    ray = lv_ray_clip(ray, box);
    return ray.from <= ray.until + 1e-12 * fabs(ray.until) ? ray.from : INFINITY;
}

// The point of a segment that is closest to `point`.
static inline lv_vec3 lv_segment_nearest(lv_vec3 from, lv_vec3 to, lv_vec3 point) {
    const lv_vec3 along = lv_vec3_sub(to, from);
    const double length_squared = lv_vec3_dot(along, along), projection = lv_vec3_dot(lv_vec3_sub(point, from), along);
    return projection <= 0                ? from
           : projection >= length_squared ? to
                                          : lv_vec3_add_scaled(from, along, projection / length_squared);
}

// The t at which offset + t * motion first comes within `radius` of the origin. Infinity if it never does, or if it
// starts inside.
static inline double lv_time_to_reach(lv_vec3 offset, lv_vec3 motion, double radius) {
    const double closing = -lv_vec3_dot(offset, motion), clearance = lv_vec3_dot(offset, offset) - radius * radius;
    const double discriminant = closing * closing - lv_vec3_dot(motion, motion) * clearance;
    return closing <= 0 || clearance < 0 || discriminant < 0 ? INFINITY : clearance / (closing + sqrt(discriminant));
}
