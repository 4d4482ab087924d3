#include "terrain/footprint.h"

#include "math/polygon.h"
#include "terrain/mesher.h"

enum { MAX_CORNERS = 3 + LV_ORIENTED_RECT_SIDES }; // clipping by each side adds at most one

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
    lv_vec3 clipped[2][MAX_CORNERS] = {{triangle->corners[0], triangle->corners[1], triangle->corners[2]}};
    size_t count = 3;
    for (int i = 0; i < LV_ORIENTED_RECT_SIDES; i++)
        count = lv_polygon_clip(clipped[i % 2], count, sides[i], clipped[!(i % 2)], MAX_CORNERS);
    lv_aabb bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < count; i++)
        bounds = lv_aabb_include(bounds, clipped[LV_ORIENTED_RECT_SIDES % 2][i]);
    return bounds;
}

typedef struct height_query {
    const lv_oriented_rect *footprint;
    lv_aabb bounds;
} height_query;

static void include_triangle(void *context, const lv_triangle *triangle) {
    height_query *query = context;
    query->bounds = lv_aabb_union(query->bounds, lv_oriented_rect_bounds_of_part(query->footprint, triangle));
}

bool lv_oriented_rect_heights(const lv_heightfield *heightfield, const lv_oriented_rect *rect, double *lowest,
                              double *highest) {
    height_query query = {rect, LV_EMPTY_AABB};
    lv_mesh_visit(heightfield, lv_aabb_from_rect(lv_oriented_rect_bounds(rect), -INFINITY, INFINITY), include_triangle,
                  &query);
    *lowest = query.bounds.min.z;
    *highest = query.bounds.max.z;
    return !lv_aabb_is_empty(query.bounds);
}
