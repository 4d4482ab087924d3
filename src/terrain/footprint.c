#include "terrain/footprint.h"

#include "math/polygon.h"
#include "terrain/mesher.h"

enum { MAX_CORNERS = 3 + LV_ORIENTED_RECT_SIDES }; // of a triangle that each side has clipped

void lv_oriented_rect_sides(const lv_oriented_rect *rect, lv_plane sides[LV_ORIENTED_RECT_SIDES]) {
    const lv_vec3 east = lv_quat_rotate(rect->transform.rotation, (lv_vec3){1, 0, 0}), north = {-east.y, east.x, 0};
    const double x = lv_vec3_dot(east, rect->transform.origin), y = lv_vec3_dot(north, rect->transform.origin);
    sides[0] = (lv_plane){east, -x - rect->rect.min.x};
    sides[1] = lv_plane_reversed((lv_plane){east, -x - rect->rect.max.x});
    sides[2] = (lv_plane){north, -y - rect->rect.min.y};
    sides[3] = lv_plane_reversed((lv_plane){north, -y - rect->rect.max.y});
}

lv_aabb lv_oriented_rect_bounds_of_part(const lv_oriented_rect *rect, const lv_triangle *triangle) {
    lv_plane sides[LV_ORIENTED_RECT_SIDES];
    lv_oriented_rect_sides(rect, sides);
    lv_vec3 part[2][MAX_CORNERS] = {{triangle->corners[0], triangle->corners[1], triangle->corners[2]}};
    size_t count = 3;
    for (int i = 0; i < LV_ORIENTED_RECT_SIDES; i++)
        count = lv_polygon_clip(part[i % 2], count, sides[i], part[!(i % 2)], MAX_CORNERS);
    lv_aabb bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < count; i++)
        bounds = lv_aabb_include(bounds, part[LV_ORIENTED_RECT_SIDES % 2][i]);
    return bounds;
}

typedef struct survey {
    const lv_oriented_rect *shape;
    lv_aabb bounds;
} survey;

static void include_part(void *context, const lv_triangle *triangle) {
    survey *s = context;
    s->bounds = lv_aabb_union(s->bounds, lv_oriented_rect_bounds_of_part(s->shape, triangle));
}

bool lv_oriented_rect_heights(const lv_heightfield *heightfield, const lv_oriented_rect *rect, double *lowest,
                              double *highest) {
    survey s = {rect, LV_EMPTY_AABB};
    lv_mesh_visit(heightfield, lv_aabb_from_rect(lv_oriented_rect_bounds(rect), -INFINITY, INFINITY), include_part, &s);
    *lowest = s.bounds.min.z;
    *highest = s.bounds.max.z;
    return !lv_aabb_is_empty(s.bounds);
}
