#include "math/triangle.h"

#define ROUNDING 1e-9 // metres: a sphere that is no further from an edge touches it

static bool is_outside_edge(const lv_triangle *t, int edge, lv_vec3 normal, lv_vec3 point) {
    const lv_vec3 from = t->corners[edge], along = lv_vec3_sub(t->corners[(edge + 1) % 3], from);
    return lv_vec3_dot(lv_vec3_cross(along, lv_vec3_sub(point, from)), normal) < 0;
}

static void keep_shorter(lv_vec3 *shortest, lv_vec3 way) {
    if (lv_vec3_dot(way, way) < lv_vec3_dot(*shortest, *shortest))
        *shortest = way;
}

// It is never worked out as a difference from a point on the face, so that over the face it is exactly the normal's
// way.
static lv_vec3 to_point(const lv_triangle *t, lv_vec3 point) {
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
    return lv_vec3_sub(point, to_point(t, point));
}

// From the first segment to the second. Where they are parallel, it is from the first one's start.
static lv_vec3 between_segments(lv_vec3 a, lv_vec3 a_end, lv_vec3 b, lv_vec3 b_end) {
    const lv_vec3 u = lv_vec3_sub(a_end, a), v = lv_vec3_sub(b_end, b), square = lv_vec3_cross(u, v);
    const double size = lv_vec3_dot(square, square);
    const double fraction = size > 0 ? lv_vec3_dot(lv_vec3_cross(lv_vec3_sub(b, a), v), square) / size : 0;
    const lv_vec3 on_b = lv_segment_nearest(b, b_end, lv_vec3_add_scaled(a, u, lv_clamp(fraction, 0, 1)));
    return lv_vec3_sub(on_b, lv_segment_nearest(a, a_end, on_b));
}

lv_vec3 lv_triangle_to_segment(const lv_triangle *t, lv_vec3 from, lv_vec3 to) {
    if (isfinite(lv_triangle_ray(t, &(lv_ray){from, lv_vec3_sub(to, from), 0, 1})))
        return (lv_vec3){0, 0, 0};
    lv_vec3 shortest = to_point(t, from);
    keep_shorter(&shortest, to_point(t, to));
    for (int edge = 0; edge < 3; edge++)
        keep_shorter(&shortest, between_segments(t->corners[edge], t->corners[(edge + 1) % 3], from, to));
    return shortest;
}

// The axes in such an order that `longest` is last.
static lv_vec3 rolled(lv_vec3 v, int longest) {
    return longest == 0 ? (lv_vec3){v.y, v.z, v.x} : longest == 1 ? (lv_vec3){v.z, v.x, v.y} : v;
}

// Space is sheared until the ray is the last axis. Each corner lands in one place whichever triangle it belongs to, and
// rounding cannot reverse the side of an edge that the axis is on. (Woop, Benthin and Wald, 2013.)
double lv_triangle_ray(const lv_triangle *t, const lv_ray *ray) {
    const lv_vec3 size = {fabs(ray->direction.x), fabs(ray->direction.y), fabs(ray->direction.z)};
    const int longest = size.x > lv_max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const lv_vec3 way = rolled(ray->direction, longest);
    if (way.z == 0)
        return INFINITY;
    const lv_vec3 shear = {way.x / way.z, way.y / way.z, 0};
    lv_vec3 p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = rolled(lv_vec3_sub(t->corners[i], ray->origin), longest);
        p[i] = lv_vec3_add_scaled(p[i], shear, -p[i].z);
    }
    const double u = p[1].x * p[2].y - p[1].y * p[2].x, v = p[2].x * p[0].y - p[2].y * p[0].x;
    const double w = p[0].x * p[1].y - p[0].y * p[1].x, all = u + v + w;
    if (all == 0 || (lv_min(u, lv_min(v, w)) < 0 && lv_max(u, lv_max(v, w)) > 0))
        return INFINITY;
    const double at = (u * p[0].z + v * p[1].z + w * p[2].z) / all / way.z;
    return at >= ray->from && at <= ray->until ? at : INFINITY;
}

// Against an edge and the corner that it starts at, for a sphere round the origin.
static double sweep_edge(lv_vec3 from, lv_vec3 to, double radius, lv_vec3 motion) {
    const lv_vec3 along = lv_vec3_normalise(lv_vec3_sub(to, from)), offset = lv_vec3_scale(from, -1);
    const double start = lv_vec3_dot(offset, along), rate = lv_vec3_dot(motion, along);
    const double at =
        lv_time_to_reach(lv_vec3_add_scaled(offset, along, -start), lv_vec3_add_scaled(motion, along, -rate), radius);
    const bool is_between = at <= 1 && start + rate * at >= 0 && start + rate * at <= lv_vec3_distance(from, to);
    return is_between ? at : lv_time_to_reach(offset, motion, radius);
}

// All is measured from the sphere, so that far from the origin the tests below still agree on whether it touches.
double lv_triangle_sweep(const lv_triangle *t, lv_sphere sphere, lv_vec3 motion) {
    lv_triangle near;
    for (int i = 0; i < 3; i++)
        near.corners[i] = lv_vec3_sub(t->corners[i], sphere.centre);
    const lv_vec3 normal = lv_vec3_normalise(lv_triangle_normal(&near));
    const double height = -lv_vec3_dot(near.corners[0], normal);
    const double gap = fabs(height) - sphere.radius, closing = lv_vec3_dot(motion, normal) * (height > 0 ? -1 : 1);
    if (gap > lv_max(closing, 0))
        return INFINITY;
    if (gap > 0) {
        const lv_vec3 at_plane = lv_vec3_scale(motion, gap / closing);
        if (!is_outside_edge(&near, 0, normal, at_plane) && !is_outside_edge(&near, 1, normal, at_plane) &&
            !is_outside_edge(&near, 2, normal, at_plane))
            return gap / closing;
    } else {
        const lv_vec3 way = to_point(&near, (lv_vec3){0, 0, 0});
        if (lv_vec3_length(way) <= sphere.radius + ROUNDING)
            return lv_vec3_dot(way, motion) < 0 ? 0 : INFINITY;
    }
    double first = INFINITY;
    for (int edge = 0; edge < 3; edge++)
        first = lv_min(first, sweep_edge(near.corners[edge], near.corners[(edge + 1) % 3], sphere.radius, motion));
    return first <= 1 ? first : INFINITY;
}
