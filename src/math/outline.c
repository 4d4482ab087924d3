#include "math/outline.h"

#define MIN_INNER_MARGIN 0.25 // metres from an edge that the centroid must keep, to count as well inside

size_t lv_outline_point_count(const lv_outline *outline) {
    size_t count = 0;
    for (size_t i = 0; i < outline->ring_count; i++)
        count += outline->rings[i].count;
    return count;
}

lv_rect lv_outline_bounds(const lv_outline *outline) {
    lv_rect bounds = LV_EMPTY_RECT;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);)
        bounds = lv_rect_union(bounds, (lv_rect){e.from, e.from});
    return bounds;
}

// The shoelace formula, about the first point, so that large coordinates lose no precision.
static double measure(const lv_outline *outline, lv_vec2 *centroid) {
    const lv_vec2 origin = outline->ring_count ? outline->points[outline->rings->first] : (lv_vec2){0};
    lv_vec2 moment = {0};
    double twice_area = 0;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        const lv_vec2 a = lv_vec2_sub(e.from, origin), b = lv_vec2_sub(e.to, origin);
        twice_area += lv_vec2_cross(a, b);
        moment = lv_vec2_add(moment, lv_vec2_scale(lv_vec2_add(a, b), lv_vec2_cross(a, b)));
    }
    *centroid = lv_vec2_add(origin, lv_vec2_scale(moment, 1 / (3 * twice_area)));
    return twice_area / 2;
}

double lv_outline_area(const lv_outline *outline) {
    return measure(outline, &(lv_vec2){0});
}

void lv_ring_orient(lv_vec2 *points, lv_ring ring) {
    const bool is_backwards = (lv_outline_area(&(lv_outline){points, &ring, 1}) < 0) != ring.is_hole;
    for (size_t a = ring.first, b = a + ring.count - 1; is_backwards && a < b; a++, b--) {
        const lv_vec2 point = points[a];
        points[a] = points[b];
        points[b] = point;
    }
}

bool lv_outline_contains(const lv_outline *outline, lv_vec2 point) {
    int sum = 0;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        double x = 0;
        const int winding = lv_edge_winding(&e, point.y, &x);
        sum += winding * (point.x < x);
    }
    return sum != 0;
}

static bool is_near_edge(const lv_outline *outline, lv_vec2 point, double margin) {
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);)
        if (lv_rect_contains(lv_rect_grow(lv_rect_between(e.from, e.to), margin), point) &&
            lv_vec2_length(lv_vec2_to_segment(point, e.from, e.to)) < margin)
            return true;
    return false;
}

bool lv_outline_is_near(const lv_outline *outline, lv_vec2 point, double margin) {
    return lv_outline_contains(outline, point) || is_near_edge(outline, point, margin);
}

bool lv_outline_is_convex(const lv_outline *outline) {
    if (outline->ring_count != 1 || outline->rings->count < 3)
        return false;
    const lv_vec2 *points = outline->points + outline->rings->first;
    lv_vec2 before = lv_vec2_sub(points[0], points[outline->rings->count - 1]);
    int peaks = 0; // a star also turns only left, but goes round twice
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        const lv_vec2 along = lv_vec2_sub(e.to, e.from);
        if (lv_vec2_cross(before, along) < 0)
            return false;
        peaks += before.y > 0 && along.y <= 0;
        before = along;
    }
    return peaks == 1;
}

// Half the way from the middle of an edge, straight inwards, to the next edge.
static double half_depth_behind(const lv_outline *outline, lv_vec2 middle, lv_vec2 inwards) {
    double depth = INFINITY;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        const lv_vec2 a = lv_vec2_sub(e.from, middle), b = lv_vec2_sub(e.to, middle);
        const double side_a = lv_vec2_cross(inwards, a), side_b = lv_vec2_cross(inwards, b);
        if (side_a <= 0 && side_b > 0) // the edge faces back towards the start
            depth = lv_min(depth, fabs(lv_vec2_dot(inwards, lv_vec2_lerp(a, b, side_a / (side_a - side_b)))));
    }
    return depth / 2;
}

bool lv_outline_inner_point(const lv_outline *outline, lv_vec2 *point) {
    if (!(measure(outline, point) > 0))
        return false;
    if (lv_outline_contains(outline, *point) && !is_near_edge(outline, *point, MIN_INNER_MARGIN))
        return true;
    double best = 0; // the area of the rectangle behind an edge
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        const double length = lv_vec2_distance(e.from, e.to);
        if (length * length <= best)
            continue;
        const lv_vec2 middle = lv_vec2_lerp(e.from, e.to, 0.5), inwards = lv_left_normal(e.from, e.to);
        const double half = half_depth_behind(outline, middle, inwards), area = length * lv_min(2 * half, length);
        const lv_vec2 candidate = lv_vec2_add(middle, lv_vec2_scale(inwards, half));
        if (area > best && isfinite(half) && lv_outline_contains(outline, candidate)) {
            best = area;
            *point = candidate;
        }
    }
    return best > 0;
}

// Each edge's angle is multiplied by four, so that edges at right angles add up.
double lv_outline_heading(const lv_outline *outline) {
    lv_vec2 sum = {0};
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        const lv_vec2 d = lv_vec2_sub(e.to, e.from), twice = {d.x * d.x - d.y * d.y, 2 * d.x * d.y};
        const double squared = lv_vec2_dot(d, d);
        if (squared > 0)
            sum =
                lv_vec2_add(sum, lv_vec2_scale((lv_vec2){twice.x * twice.x - twice.y * twice.y, 2 * twice.x * twice.y},
                                               1 / squared));
    }
    return -lv_degrees(atan2(sum.y, sum.x)) / 4 + 0.0;
}
