// Planar convex polygons: height queries, clipping and box tests.
#pragma once

#include <stddef.h>

#include "math/vec.h"

// A polygon does not own its corners, which run counter-clockwise when seen from the front.
typedef struct lv_polygon {
    size_t count;
    const lv_vec3 *corners;
    lv_plane plane; // its normal is zero if the polygon has no area
} lv_polygon;

lv_polygon lv_polygon_of(const lv_vec3 *corners, size_t count);

// A bounding sphere, centred on the mean of the corners.
lv_sphere lv_polygon_bounds(const lv_polygon *polygon);

// The height at which the vertical line through a point hits the polygon, edges included. False if the line misses.
bool lv_polygon_height_at(const lv_polygon *polygon, lv_vec2 point, double *z);

// Returns true if the polygon intersects the box. Each has its own transform into a common space. Only the polygon's
// first 256 corners are used.
bool lv_polygon_meets_box(const lv_polygon *polygon, lv_transform transform, lv_aabb box, lv_transform box_transform);

// The bounds of the vertices of the convex region in front of all the planes. Empty if it has no vertices.
lv_aabb lv_planes_bounds(const lv_plane *planes, size_t count);

// Clips a convex polygon, keeping the part on or in front of the plane (Sutherland-Hodgman). Returns the number of
// corners written, which is at most `count` + 1. Corners beyond `capacity` are dropped.
size_t lv_polygon_clip(const lv_vec3 *corners, size_t count, lv_plane plane, lv_vec3 *clipped, size_t capacity);
