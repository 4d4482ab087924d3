// The picker: the only code that decides which diagonal splits a cell, and which triangle lies under a point. The
// mesher, the sampler and the quadtree all call it, so the drawn ground and the queried ground cannot differ.
#pragma once

#include <math.h>
#include <stdint.h>

typedef enum lv_corner { LV_SW, LV_SE, LV_NE, LV_NW, LV_CORNERS } lv_corner;

typedef enum lv_diagonal { LV_SE_TO_NW = 0, LV_SW_TO_NE = 1 } lv_diagonal;

// How a terrain chooses the diagonal of each cell.
typedef enum lv_diagonal_rule {
    LV_DIAGONALS_GAME, // by the hash of Asheron's Call
    LV_DIAGONALS_SW_NE,
    LV_DIAGONALS_SE_NW,
    LV_DIAGONALS_ALTERNATE, // south-west to north-east where column + row is even
    LV_DIAGONAL_RULES
} lv_diagonal_rule;

// The name that users write.
static inline const char *lv_diagonal_rule_name(lv_diagonal_rule rule) {
    static const char *const names[LV_DIAGONAL_RULES] = {"game", "sw-ne", "se-nw", "alternate"};
    return names[rule];
}

// 1 if the corner is on the cell's east side, else 0.
static inline int lv_corner_east(lv_corner corner) {
    return corner == LV_SE || corner == LV_NE;
}

// `east` and `north` are each 0 or 1.
static inline lv_corner lv_corner_at(int east, int north) {
    return (lv_corner)(2 * north + (east ^ north));
}

static inline int lv_corner_north(lv_corner corner) {
    return corner == LV_NE || corner == LV_NW;
}

// The diagonal of the cell whose south-west corner is sample (gx, gy).
static inline lv_diagonal lv_pick_diagonal(lv_diagonal_rule rule, int gx, int gy) {
    const uint32_t x = (uint32_t)gx, y = (uint32_t)gy;
    const uint32_t hash = 0x0CCAC033U * x * y + 0x6C1AC587U * y - 0x421BE3BDU * x - 0x519B8F25U;
    // One bit for each rule, because a comparison would keep the sampler's loop from being vectorised.
    const uint32_t by_rule =
        (hash >> 31) << LV_DIAGONALS_GAME | (~(x + y) & 1) << LV_DIAGONALS_ALTERNATE | 1U << LV_DIAGONALS_SW_NE;
    return (lv_diagonal)(by_rule >> rule & 1);
}

// The triangle, 0 or 1, under a point that is a fraction s east and t north across a cell. A point on the diagonal
// belongs to triangle 0. This and the functions below are branchless, because the outcome is unpredictable.
static inline int lv_pick_triangle(lv_diagonal diagonal, double s, double t) {
    const int is_north_west = s < t;
    const int is_north_east = s + t > 1;
    return is_north_east ^ ((is_north_east ^ is_north_west) & (int)diagonal);
}

// A triangle's three corners, counter-clockwise from above.
static inline const lv_corner *lv_triangle_corners(lv_diagonal diagonal, int triangle) {
    static const lv_corner corners[2][2][3] = {
        [LV_SE_TO_NW] = {{LV_SW, LV_SE, LV_NW}, {LV_NE, LV_NW, LV_SE}},
        [LV_SW_TO_NE] = {{LV_SW, LV_SE, LV_NE}, {LV_SW, LV_NE, LV_NW}},
    };
    return corners[diagonal][triangle];
}

// The corner of the cell at which a triangle has its right angle. The triangle's two legs are cell edges.
typedef struct lv_right_angle {
    int east, north; // 0 or 1
} lv_right_angle;

// The right-angled corner of the triangle under (s, t). Triangle 0 has the south edge.
static inline lv_right_angle lv_pick_right_angle(lv_diagonal diagonal, double s, double t) {
    const int north = lv_pick_triangle(diagonal, s, t);
    return (lv_right_angle){north ^ (int)diagonal, north};
}

// A triangle's plane at one point: the height there, and the rise across one whole cell in each direction.
typedef struct lv_facet {
    double z, rise_east, rise_north;
} lv_facet;

// Evaluates the plane from the heights at the right angle and at the far ends of its two legs. The interpolation is
// planar, never bilinear.
static inline lv_facet lv_facet_at(lv_right_angle angle, double z, double in_row, double in_column, double s,
                                   double t) {
    return (lv_facet){z + (in_row - z) * fabs(s - angle.east) + (in_column - z) * fabs(t - angle.north),
                      (in_row - z) * (1 - 2 * angle.east), (in_column - z) * (1 - 2 * angle.north)};
}

// The plane of the triangle under (s, t), in a cell with these corner heights.
static inline lv_facet lv_pick_facet(lv_diagonal diagonal, const double z[LV_CORNERS], double s, double t) {
    const lv_right_angle a = lv_pick_right_angle(diagonal, s, t);
    return lv_facet_at(a, z[lv_corner_at(a.east, a.north)], z[lv_corner_at(!a.east, a.north)],
                       z[lv_corner_at(a.east, !a.north)], s, t);
}
