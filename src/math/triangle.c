#include "math/triangle.h"

#define TOUCH_EPSILON 1e-9 // metres: a sphere this close to an edge touches it

static bool is_outside_edge(const lv_triangle *t, int edge, lv_vec3 normal, lv_vec3 point) {
    const lv_vec3 from = t->corners[edge], along = lv_vec3_sub(t->corners[(edge + 1) % 3], from);
    return lv_vec3_dot(lv_vec3_cross(along, lv_vec3_sub(point, from)), normal) < 0;
}

static void keep_shorter(lv_vec3 *shortest, lv_vec3 offset) {
    if (lv_vec3_dot(offset, offset) < lv_vec3_dot(*shortest, *shortest))
        *shortest = offset;
}

// The shortest vector from the triangle to a point. Over the face it is computed as a multiple of the normal, and not
// by subtracting the closest point, so that its direction is exact.
static lv_vec3 offset_to_point(const lv_triangle *t, lv_vec3 point) {
    const lv_vec3 normal = lv_triangle_normal(t);
    lv_vec3 shortest = {INFINITY, 0, 0};
    for (int edge = 0; edge < 3; edge++)
        if (is_outside_edge(t, edge, normal, point))
            keep_shorter(&shortest,
                         lv_vec3_sub(point, lv_segment_nearest(t->corners[edge], t->corners[(edge + 1) % 3], point)));
    if (isfinite(shortest.x))
        return shortest;
    return lv_vec3_scale(normal, lv_vec3_dot(lv_vec3_sub(point, t->corners[0]), normal) / lv_vec3_dot(normal, normal));
}

lv_vec3 lv_triangle_nearest(const lv_triangle *t, lv_vec3 point) {
    return lv_vec3_sub(point, offset_to_point(t, point));
}

// The shortest vector from the first segment to the second. For parallel segments, the search starts at `a`.
static lv_vec3 offset_between_segments(lv_vec3 a, lv_vec3 a_end, lv_vec3 b, lv_vec3 b_end) {
    const lv_vec3 u = lv_vec3_sub(a_end, a), v = lv_vec3_sub(b_end, b), normal = lv_vec3_cross(u, v);
    const double length_squared = lv_vec3_dot(normal, normal);
    const double fraction =
        length_squared > 0 ? lv_vec3_dot(lv_vec3_cross(lv_vec3_sub(b, a), v), normal) / length_squared : 0;
    const lv_vec3 on_b = lv_segment_nearest(b, b_end, lv_vec3_add_scaled(a, u, lv_clamp(fraction, 0, 1)));
    return lv_vec3_sub(on_b, lv_segment_nearest(a, a_end, on_b));
}

lv_vec3 lv_triangle_to_segment(const lv_triangle *t, lv_vec3 from, lv_vec3 to) {
    if (isfinite(lv_triangle_ray(t, &(lv_ray){from, lv_vec3_sub(to, from), 0, 1})))
        return (lv_vec3){0, 0, 0};
    lv_vec3 shortest = offset_to_point(t, from);
    keep_shorter(&shortest, offset_to_point(t, to));
    for (int edge = 0; edge < 3; edge++)
        keep_shorter(&shortest, offset_between_segments(t->corners[edge], t->corners[(edge + 1) % 3], from, to));
    return shortest;
}

// Rotates the components so that `major_axis` becomes z.
static lv_vec3 permute_axes(lv_vec3 v, int major_axis) {
    return major_axis == 0 ? (lv_vec3){v.y, v.z, v.x} : major_axis == 1 ? (lv_vec3){v.z, v.x, v.y} : v;
}

// The watertight test of Woop, Benthin and Wald (2013). Space is sheared so that the ray becomes the z axis. A corner
// maps to the same point whichever triangle it belongs to, so rounding cannot flip the side of an edge that the ray is
// on.
double lv_triangle_ray(const lv_triangle *t, const lv_ray *ray) {
    const lv_vec3 size = {fabs(ray->direction.x), fabs(ray->direction.y), fabs(ray->direction.z)};
    const int major_axis = size.x > lv_max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const lv_vec3 direction = permute_axes(ray->direction, major_axis);
    if (direction.z == 0)
        return INFINITY;
    const lv_vec3 shear = {direction.x / direction.z, direction.y / direction.z, 0};
    lv_vec3 p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = permute_axes(lv_vec3_sub(t->corners[i], ray->origin), major_axis);
        p[i] = lv_vec3_add_scaled(p[i], shear, -p[i].z);
    }
    const double u = p[1].x * p[2].y - p[1].y * p[2].x, v = p[2].x * p[0].y - p[2].y * p[0].x;
    const double w = p[0].x * p[1].y - p[0].y * p[1].x, determinant = u + v + w;
    if (determinant == 0 || (lv_min(u, lv_min(v, w)) < 0 && lv_max(u, lv_max(v, w)) > 0))
        return INFINITY;
    const double at = (u * p[0].z + v * p[1].z + w * p[2].z) / determinant / direction.z;
    return at >= ray->from && at <= ray->until ? at : INFINITY;
}

// Sweeps a sphere at the origin against an edge and its first corner. Returns the fraction of `motion`, or infinity.
static double sweep_edge(lv_vec3 from, lv_vec3 to, double radius, lv_vec3 motion) {
    const lv_vec3 along = lv_vec3_normalise(lv_vec3_sub(to, from)), offset = lv_vec3_scale(from, -1);
    const double start = lv_vec3_dot(offset, along), rate = lv_vec3_dot(motion, along);
    const double at =
        lv_time_to_reach(lv_vec3_add_scaled(offset, along, -start), lv_vec3_add_scaled(motion, along, -rate), radius);
    const bool is_between = at <= 1 && start + rate * at >= 0 && start + rate * at <= lv_vec3_distance(from, to);
    return is_between ? at : lv_time_to_reach(offset, motion, radius);
}

// Works relative to the sphere's centre, so that the face and edge tests agree even far from the origin.
double lv_triangle_sweep(const lv_triangle *t, lv_sphere sphere, lv_vec3 motion) {
    lv_triangle local;
    for (int i = 0; i < 3; i++)
        local.corners[i] = lv_vec3_sub(t->corners[i], sphere.centre);
    const lv_vec3 normal = lv_vec3_normalise(lv_triangle_normal(&local));
    const double height = -lv_vec3_dot(local.corners[0], normal);
    const double gap = fabs(height) - sphere.radius, closing = lv_vec3_dot(motion, normal) * (height > 0 ? -1 : 1);
    if (gap > lv_max(closing, 0))
        return INFINITY;
    if (gap > 0) {
        const lv_vec3 at_plane = lv_vec3_scale(motion, gap / closing);
        if (!is_outside_edge(&local, 0, normal, at_plane) && !is_outside_edge(&local, 1, normal, at_plane) &&
            !is_outside_edge(&local, 2, normal, at_plane))
            return gap / closing;
    } else {
        const lv_vec3 offset = offset_to_point(&local, (lv_vec3){0, 0, 0});
        if (lv_vec3_length(offset) <= sphere.radius + TOUCH_EPSILON)
            return lv_vec3_dot(offset, motion) < 0 ? 0 : INFINITY;
    }
    double first = INFINITY;
    for (int edge = 0; edge < 3; edge++)
        first = lv_min(first, sweep_edge(local.corners[edge], local.corners[(edge + 1) % 3], sphere.radius, motion));
    return first <= 1 ? first : INFINITY;
}
