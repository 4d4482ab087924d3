// A flat convex polygon.
#pragma once

#include <stddef.h>

#include "math/vec.h"

// It does not own its corners, which run counter-clockwise from the front.
typedef struct lv_polygon {
    size_t count;
    const lv_vec3 *corners;
    lv_plane plane; // its normal is zero if the polygon has no area
} lv_polygon;

lv_polygon lv_polygon_of(const lv_vec3 *corners, size_t count);

// The mean of its corners, and how far the furthest is from that.
lv_sphere lv_polygon_bounds(const lv_polygon *polygon);

// The height at which the vertical line through a point meets it, edges included. False if the line misses.
bool lv_polygon_height_at(const lv_polygon *polygon, lv_vec2 point, double *z);

// Whether any of it is in a box that is given in another frame. Of a polygon with over 256 corners, the rest are
// ignored.
bool lv_polygon_meets_box(const lv_polygon *polygon, lv_transform transform, lv_aabb box, lv_transform box_frame);

// The box round the corners where three of the planes meet, and that are in front of them all. Empty if there are none.
lv_aabb lv_planes_bounds(const lv_plane *planes, size_t count);

// Gives the corners of the part of a convex outline that is in front of a plane, or on it, and how many they are. That
// is at most one more than before; any beyond `room` are dropped.
size_t lv_polygon_clip(const lv_vec3 *corners, size_t count, lv_plane plane, lv_vec3 *kept, size_t room);
