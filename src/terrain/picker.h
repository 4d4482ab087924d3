// The one picker. Which way a cell is split, and which triangle lies under a point, are decided here and nowhere else.
// Mesher, sampler and quadtree all call these, so the ground that is drawn and the ground that is queried cannot
// differ.
#pragma once

#include <stdint.h>

typedef enum lv_corner { LV_SW, LV_SE, LV_NE, LV_NW, LV_CORNERS } lv_corner;

typedef enum lv_diagonal { LV_SE_TO_NW, LV_SW_TO_NE } lv_diagonal;

// 1 if the corner is on the cell's east side, else 0.
static inline int lv_corner_east(lv_corner corner) {
    return corner == LV_SE || corner == LV_NE;
}

// Each is 0 or 1.
static inline lv_corner lv_corner_at(int east, int north) {
    return (lv_corner)(2 * north + (east ^ north));
}

static inline int lv_corner_north(lv_corner corner) {
    return corner == LV_NE || corner == LV_NW;
}

// The diagonal of the cell whose south-west corner is sample (gx, gy). This is the hash of Asheron's Call.
static inline lv_diagonal lv_pick_diagonal(int gx, int gy) {
    const uint32_t x = (uint32_t)gx, y = (uint32_t)gy;
    const uint32_t hash = 0x0CCAC033U * x * y + 0x6C1AC587U * y - 0x421BE3BDU * x - 0x519B8F25U;
    return hash >> 31 ? LV_SW_TO_NE : LV_SE_TO_NW;
}

// The triangle, 0 or 1, under a point that lies s of the way east and t of the way north across a cell.
// A point on the diagonal belongs to triangle 0. Here and below there is no branch, because none could be predicted.
static inline int lv_pick_triangle(lv_diagonal diagonal, double s, double t) {
    return ((diagonal == LV_SW_TO_NE) & (s < t)) | ((diagonal == LV_SE_TO_NW) & (s + t > 1));
}

// A triangle's three corners, counter-clockwise from above.
static inline const lv_corner *lv_triangle_corners(lv_diagonal diagonal, int triangle) {
    static const lv_corner corners[2][2][3] = {
        [LV_SE_TO_NW] = {{LV_SW, LV_SE, LV_NW}, {LV_NE, LV_NW, LV_SE}},
        [LV_SW_TO_NE] = {{LV_SW, LV_SE, LV_NE}, {LV_SW, LV_NE, LV_NW}},
    };
    return corners[diagonal][triangle];
}

// A triangle's plane at one point: its height there, and how much it rises across the whole cell.
typedef struct lv_facet {
    double z, rise_east, rise_north;
} lv_facet;

// The plane of the triangle under (s, t), in a cell with these corner heights. Never bilinear.
static inline lv_facet lv_pick_facet(lv_diagonal diagonal, const double z[LV_CORNERS], double s, double t) {
    // Each triangle is a right angle at one corner, with a cell edge on either side. Triangle 0 has the south edge.
    const int north = lv_pick_triangle(diagonal, s, t);
    const int east = north ^ (diagonal == LV_SW_TO_NE);
    const double rise_east = z[lv_corner_at(1, north)] - z[lv_corner_at(0, north)];
    const double rise_north = z[lv_corner_at(east, 1)] - z[lv_corner_at(east, 0)];
    const double at_right_angle = z[lv_corner_at(east, north)];
    return (lv_facet){at_right_angle + rise_east * (s - east) + rise_north * (t - north), rise_east, rise_north};
}
