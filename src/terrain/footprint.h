// The ground under a turned rectangle, such as a house's floor.
#pragma once

#include "math/triangle.h"
#include "terrain/heightfield.h"

// A rectangle on the map. Its frame may turn about Z alone, and its height does not count.
typedef struct lv_oriented_rect {
    lv_transform transform;
    lv_rect rect; // in the frame
} lv_oriented_rect;

static inline lv_vec2 lv_oriented_rect_local(const lv_oriented_rect *rect, lv_vec2 point) {
    return lv_vec3_xy(lv_transform_to_local(rect->transform, (lv_vec3){point.x, point.y, rect->transform.origin.z}));
}

static inline lv_rect lv_oriented_rect_bounds(const lv_oriented_rect *rect) {
    return lv_aabb_rect(lv_aabb_transform(lv_aabb_from_rect(rect->rect, 0, 0), rect->transform, 1));
}

enum { LV_ORIENTED_RECT_SIDES = 4 };

// Upright planes, with the plot in front of them all.
void lv_oriented_rect_sides(const lv_oriented_rect *rect, lv_plane sides[LV_ORIENTED_RECT_SIDES]);

// The box round as much of a triangle as is over or under the plot. It may be empty.
lv_aabb lv_oriented_rect_bounds_of_part(const lv_oriented_rect *rect, const lv_triangle *triangle);

// The exact lowest and highest ground in it. False if it has none.
bool lv_oriented_rect_heights(const lv_heightfield *heightfield, const lv_oriented_rect *rect, double *lowest,
                              double *highest);
