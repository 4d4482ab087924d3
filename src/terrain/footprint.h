// The ground under an oriented rectangle, such as a building's footprint.
#pragma once

#include "math/triangle.h"
#include "terrain/heightfield.h"

// A rotated rectangle on the map. Its transform may rotate only about Z, and its height is ignored.
typedef struct lv_oriented_rect {
    lv_transform transform;
    lv_rect rect; // in the transform's local space
} lv_oriented_rect;

static inline lv_vec2 lv_oriented_rect_local(const lv_oriented_rect *rect, lv_vec2 point) {
    return lv_vec3_xy(lv_transform_to_local(rect->transform, (lv_vec3){point.x, point.y, rect->transform.origin.z}));
}

// Zero for a point inside.
static inline double lv_oriented_rect_distance(const lv_oriented_rect *rect, lv_vec2 point) {
    const lv_vec2 local = lv_oriented_rect_local(rect, point);
    return lv_vec2_distance(local, lv_rect_nearest(rect->rect, local));
}

static inline lv_rect lv_oriented_rect_bounds(const lv_oriented_rect *rect) {
    return lv_aabb_rect(lv_aabb_transform(lv_aabb_from_rect(rect->rect, 0, 0), rect->transform, 1));
}

enum { LV_ORIENTED_RECT_SIDES = 4 };

// The four vertical side planes, facing inwards.
void lv_oriented_rect_sides(const lv_oriented_rect *rect, lv_plane sides[LV_ORIENTED_RECT_SIDES]);

// The bounds of the part of a triangle that is directly above or below the rectangle. May be empty.
lv_aabb lv_oriented_rect_bounds_of_part(const lv_oriented_rect *rect, const lv_triangle *triangle);

// The exact lowest and highest ground within the rectangle. False if it has no ground.
bool lv_oriented_rect_heights(const lv_heightfield *heightfield, const lv_oriented_rect *rect, double *lowest,
                              double *highest);
