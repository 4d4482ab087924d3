// Outlines: polygons of any shape in the plane, with holes and separate pieces. A ring's last point joins its first.
// Outer rings run counter-clockwise and holes clockwise, so the inside is always to the left of an edge.
//
//     const lv_vec2 corners[] = {{0, 0}, {8, 0}, {8, 6}, {0, 6}};
//     const lv_outline house = {corners, &(lv_ring){.count = 4}, 1};
//     for (lv_edge e = {0}; lv_outline_next_edge(&house, &e);)
//         perimeter += lv_vec2_distance(e.from, e.to);
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "math/vec.h"

// A run of points. It also serves for an open line.
typedef struct lv_ring {
    uint32_t first, count;
    bool is_hole; // in the last ring before it that is not one
} lv_ring;

// It owns neither array.
typedef struct lv_outline {
    const lv_vec2 *points;
    const lv_ring *rings;
    size_t ring_count;
} lv_outline;

typedef struct lv_edge {
    lv_vec2 from, to;
    size_t ring;
    uint32_t end; // the index in its ring of `from`, plus one
} lv_edge;

// Steps to the next edge. A zeroed edge comes before the first. False after the last.
static inline bool lv_outline_next_edge(const lv_outline *outline, lv_edge *edge) {
    for (; edge->ring < outline->ring_count; edge->ring++, edge->end = 0) {
        const lv_ring ring = outline->rings[edge->ring];
        if (edge->end < ring.count) {
            edge->from = outline->points[ring.first + edge->end++];
            edge->to = outline->points[ring.first + (edge->end < ring.count ? edge->end : 0)];
            return true;
        }
    }
    return false;
}

// Positive if `b` turns left from `a`.
static inline double lv_vec2_cross(lv_vec2 a, lv_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// The unit vector that points to the left of the way from one point to another: into an outline, for one of its edges.
static inline lv_vec2 lv_left_normal(lv_vec2 from, lv_vec2 to) {
    return lv_vec2_scale((lv_vec2){from.y - to.y, to.x - from.x}, 1 / lv_vec2_distance(from, to));
}

// An edge's part in the winding number of the points at this y: 1 or -1 for those to the west of `x`, or 0 for all.
static inline int lv_edge_winding(const lv_edge *edge, double y, double *x) {
    const int winding = (edge->to.y > y) - (edge->from.y > y);
    if (winding)
        *x = lv_lerp(edge->from.x, edge->to.x, (y - edge->from.y) / (edge->to.y - edge->from.y));
    return winding;
}

size_t lv_outline_point_count(const lv_outline *outline);
lv_rect lv_outline_bounds(const lv_outline *outline);

// Negative for a clockwise ring.
double lv_outline_area(const lv_outline *outline);

// Reverses a ring's points if it runs the wrong way for an outer ring or a hole.
void lv_ring_orient(lv_vec2 *points, lv_ring ring);

// By the non-zero winding rule, so pieces may overlap.
bool lv_outline_contains(const lv_outline *outline, lv_vec2 point);

// Returns true if the point is inside, or within `margin` of an edge.
bool lv_outline_is_near(const lv_outline *outline, lv_vec2 point, double margin);

// Returns true for one ring that goes round once, and never turns right.
bool lv_outline_is_convex(const lv_outline *outline);

// Finds a point that is well inside: the centroid if that will do, or else the middle of a wide part. False if the
// outline has no area.
bool lv_outline_inner_point(const lv_outline *outline, lv_vec2 *point);

// The heading, in degrees, of the edges that make up most of the outline, or are at right angles to those.
double lv_outline_heading(const lv_outline *outline);
