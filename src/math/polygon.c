#include "math/polygon.h"

#define WALL_NORMAL_Z 1e-4 // a polygon is vertical if its normal's |z| is below this
#define EDGE_EPSILON 1e-3  // metres, so that no point slips between two polygons whose corners were rounded

lv_polygon lv_polygon_of(const lv_vec3 *corners, size_t count) {
    lv_vec3 sum = {0};
    for (size_t i = 2; i < count; i++)
        sum = lv_vec3_add(sum,
                          lv_vec3_cross(lv_vec3_sub(corners[i - 1], corners[0]), lv_vec3_sub(corners[i], corners[0])));
    const lv_vec3 normal = lv_vec3_normalise(sum);
    return (lv_polygon){count, corners, {normal, count ? -lv_vec3_dot(normal, corners[0]) : 0}};
}

lv_sphere lv_polygon_bounds(const lv_polygon *polygon) {
    lv_sphere bounds = {0};
    for (size_t i = 0; i < polygon->count; i++)
        bounds.centre = lv_vec3_add_scaled(bounds.centre, polygon->corners[i], 1 / (double)polygon->count);
    for (size_t i = 0; i < polygon->count; i++)
        bounds.radius = lv_max(bounds.radius, lv_vec3_distance(bounds.centre, polygon->corners[i]));
    return bounds;
}

bool lv_polygon_height_at(const lv_polygon *polygon, lv_vec2 point, double *z) {
    const double up = polygon->plane.normal.z;
    if (fabs(up) < WALL_NORMAL_Z)
        return false;
    for (size_t i = 0; i < polygon->count; i++) {
        const lv_vec2 from = lv_vec3_xy(polygon->corners[i]);
        const lv_vec2 edge = lv_vec2_sub(lv_vec3_xy(polygon->corners[(i + 1) % polygon->count]), from);
        const double to_left = edge.x * (point.y - from.y) - edge.y * (point.x - from.x);
        if ((up > 0 ? to_left : -to_left) < -EDGE_EPSILON * lv_vec2_length(edge))
            return false;
    }
    *z = -lv_plane_distance(polygon->plane, (lv_vec3){point.x, point.y, 0}) / up;
    return true;
}

size_t lv_polygon_clip(const lv_vec3 *corners, size_t count, lv_plane plane, lv_vec3 *clipped, size_t capacity) {
    size_t clipped_count = 0;
    for (size_t i = 0; i < count; i++) {
        const lv_vec3 a = corners[i], b = corners[(i + 1) % count];
        const double distance_a = lv_plane_distance(plane, a), distance_b = lv_plane_distance(plane, b);
        if (distance_a >= 0 && clipped_count < capacity)
            clipped[clipped_count++] = a;
        if (distance_a * distance_b < 0 && clipped_count < capacity)
            clipped[clipped_count++] = lv_vec3_lerp(a, b, distance_a / (distance_a - distance_b));
    }
    return clipped_count;
}

bool lv_polygon_meets_box(const lv_polygon *polygon, lv_transform transform, lv_aabb box, lv_transform box_transform) {
    enum { SIDES = 6, MAX_CORNERS = 256, CAPACITY = MAX_CORNERS + SIDES };
    const lv_plane sides[SIDES] = {{{1, 0, 0}, -box.min.x}, {{-1, 0, 0}, box.max.x}, {{0, 1, 0}, -box.min.y},
                                   {{0, -1, 0}, box.max.y}, {{0, 0, 1}, -box.min.z}, {{0, 0, -1}, box.max.z}};
    lv_vec3 corners[2][CAPACITY];
    size_t count = polygon->count < MAX_CORNERS ? polygon->count : MAX_CORNERS;
    for (size_t i = 0; i < count; i++)
        corners[0][i] = lv_transform_to_local(box_transform, lv_transform_apply(transform, polygon->corners[i]));
    for (int i = 0; count && i < SIDES; i++)
        count = lv_polygon_clip(corners[i % 2], count, sides[i], corners[!(i % 2)], CAPACITY);
    return count > 0;
}

// Extends the box by the intersection of planes a, b and c, if that point is in front of all the planes.
static lv_aabb include_corner(lv_aabb box, const lv_plane *planes, size_t count, lv_plane a, lv_plane b, lv_plane c) {
    const double min_determinant = 1e-6, epsilon = 1e-4;
    const double determinant = lv_vec3_dot(a.normal, lv_vec3_cross(b.normal, c.normal));
    if (!(fabs(determinant) > min_determinant))
        return box;
    lv_vec3 corner = lv_vec3_scale(lv_vec3_cross(b.normal, c.normal), -a.offset / determinant);
    corner = lv_vec3_add_scaled(corner, lv_vec3_cross(c.normal, a.normal), -b.offset / determinant);
    corner = lv_vec3_add_scaled(corner, lv_vec3_cross(a.normal, b.normal), -c.offset / determinant);
    for (size_t i = 0; i < count; i++)
        if (!(lv_plane_distance(planes[i], corner) >= -epsilon))
            return box;
    return lv_aabb_include(box, corner);
}

lv_aabb lv_planes_bounds(const lv_plane *planes, size_t count) {
    lv_aabb box = LV_EMPTY_AABB;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            for (size_t c = 0; c < b; c++)
                box = include_corner(box, planes, count, planes[a], planes[b], planes[c]);
    return box;
}
