// Vectors, quaternions, rigid transforms, planes, rectangles and axis-aligned bounding boxes, in double precision.
// Lengths are in metres and angles in degrees. X is east, Y north and Z up (right-handed).
//
//     const lv_transform house = {.origin = {100, 50, 12}, .rotation = lv_quat_heading(90)};
//     const lv_vec3 door = lv_transform_apply(house, (lv_vec3){0, 4, 0}); // 4 m east of the origin
//     const lv_aabb bounds = lv_aabb_transform((lv_aabb){{-3, -4, 0}, {3, 4, 6}}, house, 1);
#pragma once

#include <math.h>
#include <stdbool.h>

#define LV_PI 3.14159265358979323846

// Metres. The largest magnitude of any coordinate that a user may enter.
#define LV_MAX_COORDINATE 1e10

typedef struct lv_vec2 {
    double x, y;
} lv_vec2;

typedef struct lv_vec3 {
    double x, y, z;
} lv_vec3;

typedef struct lv_quat {
    double w, x, y, z;
} lv_quat;

// A rigid transform: parent = origin + rotation * local.
typedef struct lv_transform {
    lv_vec3 origin;
    lv_quat rotation;
} lv_transform;

typedef struct lv_rect {
    lv_vec2 min, max;
} lv_rect;

typedef struct lv_aabb {
    lv_vec3 min, max;
} lv_aabb;

typedef struct lv_sphere {
    lv_vec3 centre;
    double radius;
} lv_sphere;

// The signed distance of a point p is dot(normal, p) + offset, positive in front of the plane.
typedef struct lv_plane {
    lv_vec3 normal;
    double offset;
} lv_plane;

#define LV_NO_ROTATION ((lv_quat){1, 0, 0, 0})
#define LV_IDENTITY ((lv_transform){.rotation = LV_NO_ROTATION})
#define LV_EMPTY_RECT ((lv_rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define LV_EMPTY_AABB ((lv_aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// Unlike fmin and fmax, these compile to one instruction. If either argument is NaN they return `a`.
static inline double lv_min(double a, double b) {
    return b < a ? b : a;
}

static inline double lv_max(double a, double b) {
    return b > a ? b : a;
}

static inline double lv_clamp(double value, double low, double high) {
    return lv_min(high, lv_max(low, value));
}

static inline int lv_clamp_int(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

// The value must fit an int.
static inline int lv_floor(double value) {
    const int whole = (int)value;
    return whole - (value < whole);
}

// Returns the largest of ... 0.5, 1, 2, 5, 10, 20 ... that does not exceed `max`.
static inline double lv_round_number(double max) {
    const double power = pow(10, floor(log10(max)));
    return power * (max >= 5 * power ? 5 : max >= 2 * power ? 2 : 1);
}

static inline double lv_lerp(double a, double b, double t) {
    return a + (b - a) * t;
}

// 0 at `from` and 1 at `to`, with zero slope at both. `from` may be the larger.
static inline double lv_smoothstep(double from, double to, double value) {
    const double t = lv_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline double lv_radians(double degrees) {
    return degrees * (LV_PI / 180);
}

static inline double lv_degrees(double radians) {
    return radians * (180 / LV_PI);
}

static inline lv_vec2 lv_vec2_add(lv_vec2 a, lv_vec2 b) {
    return (lv_vec2){a.x + b.x, a.y + b.y};
}

static inline lv_vec2 lv_vec2_sub(lv_vec2 a, lv_vec2 b) {
    return (lv_vec2){a.x - b.x, a.y - b.y};
}

static inline lv_vec2 lv_vec2_scale(lv_vec2 v, double factor) {
    return (lv_vec2){v.x * factor, v.y * factor};
}

static inline lv_vec2 lv_vec2_lerp(lv_vec2 a, lv_vec2 b, double t) {
    return (lv_vec2){lv_lerp(a.x, b.x, t), lv_lerp(a.y, b.y, t)};
}

static inline double lv_vec2_dot(lv_vec2 a, lv_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double lv_vec2_length(lv_vec2 v) {
    return sqrt(lv_vec2_dot(v, v));
}

static inline double lv_vec2_distance(lv_vec2 a, lv_vec2 b) {
    return lv_vec2_length(lv_vec2_sub(a, b));
}

// The vector from a point to the closest point of the segment from `a` to `b`.
static inline lv_vec2 lv_vec2_to_segment(lv_vec2 point, lv_vec2 a, lv_vec2 b) {
    const lv_vec2 along = lv_vec2_sub(b, a);
    const double t = lv_clamp(lv_vec2_dot(lv_vec2_sub(point, a), along) / lv_vec2_dot(along, along), 0, 1);
    return lv_vec2_sub(lv_vec2_lerp(a, b, t), point);
}

// The heading of a direction, in degrees clockwise from north.
static inline double lv_heading_of(lv_vec2 direction) {
    return lv_degrees(atan2(direction.x, direction.y));
}

// The point at `distance` from `from` along a heading.
static inline lv_vec2 lv_vec2_towards(lv_vec2 from, double heading, double distance) {
    return (lv_vec2){from.x + distance * sin(lv_radians(heading)), from.y + distance * cos(lv_radians(heading))};
}

static inline lv_vec2 lv_vec3_xy(lv_vec3 v) {
    return (lv_vec2){v.x, v.y};
}

static inline lv_vec3 lv_vec3_add(lv_vec3 a, lv_vec3 b) {
    return (lv_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline lv_vec3 lv_vec3_sub(lv_vec3 a, lv_vec3 b) {
    return (lv_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline lv_vec3 lv_vec3_scale(lv_vec3 v, double factor) {
    return (lv_vec3){v.x * factor, v.y * factor, v.z * factor};
}

// The component-wise product.
static inline lv_vec3 lv_vec3_multiply(lv_vec3 a, lv_vec3 b) {
    return (lv_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

// from + distance * direction
static inline lv_vec3 lv_vec3_add_scaled(lv_vec3 from, lv_vec3 direction, double distance) {
    return lv_vec3_add(from, lv_vec3_scale(direction, distance));
}

static inline lv_vec3 lv_vec3_lerp(lv_vec3 a, lv_vec3 b, double t) {
    return lv_vec3_add_scaled(a, lv_vec3_sub(b, a), t);
}

static inline double lv_vec3_dot(lv_vec3 a, lv_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lv_vec3 lv_vec3_cross(lv_vec3 a, lv_vec3 b) {
    return (lv_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double lv_vec3_length(lv_vec3 v) {
    return sqrt(lv_vec3_dot(v, v));
}

// The largest absolute value of any component.
static inline double lv_vec3_max_component(lv_vec3 v) {
    return lv_max(fabs(v.x), lv_max(fabs(v.y), fabs(v.z)));
}

static inline double lv_vec3_distance(lv_vec3 a, lv_vec3 b) {
    return lv_vec3_length(lv_vec3_sub(a, b));
}

// The zero vector stays zero.
static inline lv_vec3 lv_vec3_normalise(lv_vec3 v) {
    const double length = lv_vec3_length(v);
    return length > 0 ? lv_vec3_scale(v, 1 / length) : v;
}

// The unit vector with this heading, `pitch` degrees above the horizon.
static inline lv_vec3 lv_vec3_direction(double heading, double pitch) {
    const lv_vec2 level = lv_vec2_towards((lv_vec2){0, 0}, heading, cos(lv_radians(pitch)));
    return (lv_vec3){level.x, level.y, sin(lv_radians(pitch))};
}

// The rotation about Z that turns +Y to the heading.
static inline lv_quat lv_quat_heading(double heading) {
    return (lv_quat){cos(lv_radians(heading) / 2), 0, 0, -sin(lv_radians(heading) / 2)};
}

// The zero quaternion becomes the identity.
static inline lv_quat lv_quat_normalise(lv_quat q) {
    const double length = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    return length > 0 ? (lv_quat){q.w / length, q.x / length, q.y / length, q.z / length} : LV_NO_ROTATION;
}

// A counter-clockwise rotation about a unit axis.
static inline lv_quat lv_quat_from_axis_angle(lv_vec3 axis, double degrees) {
    const lv_vec3 v = lv_vec3_scale(axis, sin(lv_radians(degrees) / 2));
    return (lv_quat){cos(lv_radians(degrees) / 2), v.x, v.y, v.z};
}

// A rotation about the vector, by as many radians as it is long.
static inline lv_quat lv_quat_from_rotation_vector(lv_vec3 v) {
    return lv_quat_from_axis_angle(lv_vec3_normalise(v), lv_degrees(lv_vec3_length(v)));
}

// Rotates by `b`, and then by `a`.
static inline lv_quat lv_quat_multiply(lv_quat a, lv_quat b) {
    return (lv_quat){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

// `q` must have unit length.
static inline lv_quat lv_quat_inverse(lv_quat q) {
    return (lv_quat){q.w, -q.x, -q.y, -q.z};
}

// Returns true if the rotation is about Z alone.
static inline bool lv_quat_is_level(lv_quat q) {
    return q.x == 0 && q.y == 0;
}

static inline lv_vec3 lv_quat_rotate(lv_quat q, lv_vec3 v) {
    const lv_vec3 axis = {q.x, q.y, q.z};
    return lv_vec3_add_scaled(v, lv_vec3_cross(axis, lv_vec3_add_scaled(lv_vec3_cross(axis, v), v, q.w)), 2);
}

static inline lv_vec3 lv_transform_apply(lv_transform transform, lv_vec3 local) {
    return lv_vec3_add(transform.origin, lv_quat_rotate(transform.rotation, local));
}

// The transform of a part, given that of its whole, and the whole's scale.
static inline lv_transform lv_transform_compose(lv_transform whole, double scale, lv_transform part) {
    return (lv_transform){lv_transform_apply(whole, lv_vec3_scale(part.origin, scale)),
                          lv_quat_multiply(whole.rotation, part.rotation)};
}

// The inverse of lv_transform_apply: from the parent's space to local space.
static inline lv_vec3 lv_transform_to_local(lv_transform transform, lv_vec3 point) {
    return lv_quat_rotate(lv_quat_inverse(transform.rotation), lv_vec3_sub(point, transform.origin));
}

// The parent's +Z axis, in local space.
static inline lv_vec3 lv_transform_vertical(lv_transform transform) {
    return lv_quat_rotate(lv_quat_inverse(transform.rotation), (lv_vec3){0, 0, 1});
}

static inline lv_transform lv_transform_inverse(lv_transform transform) {
    return (lv_transform){lv_transform_to_local(transform, (lv_vec3){0, 0, 0}), lv_quat_inverse(transform.rotation)};
}

static inline double lv_plane_distance(lv_plane plane, lv_vec3 point) {
    return lv_vec3_dot(plane.normal, point) + plane.offset;
}

static inline lv_plane lv_plane_reversed(lv_plane plane) {
    return (lv_plane){lv_vec3_scale(plane.normal, -1), -plane.offset};
}

static inline bool lv_rect_is_empty(lv_rect rect) {
    return !(rect.min.x <= rect.max.x && rect.min.y <= rect.max.y);
}

static inline lv_rect lv_rect_union(lv_rect a, lv_rect b) {
    return (lv_rect){{lv_min(a.min.x, b.min.x), lv_min(a.min.y, b.min.y)},
                     {lv_max(a.max.x, b.max.x), lv_max(a.max.y, b.max.y)}};
}

// The rectangle with these two opposite corners, in any order.
static inline lv_rect lv_rect_between(lv_vec2 a, lv_vec2 b) {
    return lv_rect_union((lv_rect){a, a}, (lv_rect){b, b});
}

static inline lv_rect lv_rect_intersection(lv_rect a, lv_rect b) {
    return (lv_rect){{lv_max(a.min.x, b.min.x), lv_max(a.min.y, b.min.y)},
                     {lv_min(a.max.x, b.max.x), lv_min(a.max.y, b.max.y)}};
}

static inline bool lv_rects_overlap(lv_rect a, lv_rect b) {
    return !lv_rect_is_empty(lv_rect_intersection(a, b));
}

static inline bool lv_rect_contains(lv_rect rect, lv_vec2 p) {
    return p.x >= rect.min.x && p.x <= rect.max.x && p.y >= rect.min.y && p.y <= rect.max.y;
}

// Clamps a point to the rectangle.
static inline lv_vec2 lv_rect_nearest(lv_rect rect, lv_vec2 p) {
    return (lv_vec2){lv_clamp(p.x, rect.min.x, rect.max.x), lv_clamp(p.y, rect.min.y, rect.max.y)};
}

static inline lv_rect lv_rect_grow(lv_rect rect, double margin) {
    return (lv_rect){{rect.min.x - margin, rect.min.y - margin}, {rect.max.x + margin, rect.max.y + margin}};
}

static inline bool lv_aabb_is_empty(lv_aabb box) {
    return !(box.min.z <= box.max.z);
}

static inline lv_aabb lv_aabb_from_rect(lv_rect rect, double bottom, double top) {
    return (lv_aabb){{rect.min.x, rect.min.y, bottom}, {rect.max.x, rect.max.y, top}};
}

static inline lv_aabb lv_aabb_around(lv_sphere sphere) {
    const lv_vec3 extent = {sphere.radius, sphere.radius, sphere.radius};
    return (lv_aabb){lv_vec3_sub(sphere.centre, extent), lv_vec3_add(sphere.centre, extent)};
}

static inline bool lv_aabb_overlaps(lv_aabb a, lv_aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

static inline lv_aabb lv_aabb_union(lv_aabb a, lv_aabb b) {
    return (lv_aabb){{lv_min(a.min.x, b.min.x), lv_min(a.min.y, b.min.y), lv_min(a.min.z, b.min.z)},
                     {lv_max(a.max.x, b.max.x), lv_max(a.max.y, b.max.y), lv_max(a.max.z, b.max.z)}};
}

static inline lv_aabb lv_aabb_include(lv_aabb box, lv_vec3 point) {
    return lv_aabb_union(box, (lv_aabb){point, point});
}

static inline lv_aabb lv_aabb_grow(lv_aabb box, lv_vec3 margin) {
    return (lv_aabb){lv_vec3_sub(box.min, margin), lv_vec3_add(box.max, margin)};
}

static inline lv_vec3 lv_aabb_centre(lv_aabb box) {
    return lv_vec3_lerp(box.min, box.max, 0.5);
}

// The radius of the box's bounding sphere.
static inline double lv_aabb_radius(lv_aabb box) {
    return lv_vec3_distance(box.min, box.max) / 2;
}

// Bits 0, 1 and 2 of `corner` choose the high side of x, y and z.
static inline lv_vec3 lv_aabb_corner(lv_aabb box, int corner) {
    return (lv_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                     corner & 4 ? box.max.z : box.min.z};
}

// The bounds of a box that is scaled and then transformed. An empty box stays empty.
static inline lv_aabb lv_aabb_transform(lv_aabb box, lv_transform transform, double scale) {
    lv_aabb placed = LV_EMPTY_AABB;
    for (int corner = 0; corner < 8 && !lv_aabb_is_empty(box); corner++)
        placed =
            lv_aabb_include(placed, lv_transform_apply(transform, lv_vec3_scale(lv_aabb_corner(box, corner), scale)));
    return placed;
}

// The bounds of a box in the local space of an object that is scaled and then transformed.
static inline lv_aabb lv_aabb_to_local(lv_aabb box, lv_transform transform, double scale) {
    const lv_aabb moved = {lv_vec3_sub(box.min, transform.origin), lv_vec3_sub(box.max, transform.origin)};
    return lv_aabb_transform(moved, (lv_transform){.rotation = lv_quat_inverse(transform.rotation)}, 1 / scale);
}

static inline lv_rect lv_aabb_rect(lv_aabb box) {
    return (lv_rect){lv_vec3_xy(box.min), lv_vec3_xy(box.max)};
}

// Half the length of the box's projection onto a direction, times that direction's length.
static inline double lv_aabb_half_extent(lv_aabb box, lv_vec3 direction) {
    const lv_vec3 size = lv_vec3_sub(box.max, box.min);
    return (fabs(direction.x) * size.x + fabs(direction.y) * size.y + fabs(direction.z) * size.z) / 2;
}

// The distance from a point to the box. Zero inside it.
static inline double lv_aabb_distance(lv_aabb box, lv_vec3 p) {
    return lv_vec3_distance(p, (lv_vec3){lv_clamp(p.x, box.min.x, box.max.x), lv_clamp(p.y, box.min.y, box.max.y),
                                         lv_clamp(p.z, box.min.z, box.max.z)});
}
