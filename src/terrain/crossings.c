#include "terrain/crossings.h"

#include "terrain/sampler.h"

// A line's course along one axis of the grid, in cells.
typedef struct course {
    double start, change;
    int first, last; // the map's samples
} course;

// Narrows the interval to the part that is on the map.
static void clip(course c, double *enter, double *leave) {
    if (c.change == 0) {
        *leave = fabs(c.start - lv_clamp(c.start, c.first, c.last)) <= LV_EDGE_TOLERANCE ? *leave : -1;
        return;
    }
    const double a = (c.first - c.start) / c.change, b = (c.last - c.start) / c.change;
    *enter = lv_max(*enter, lv_min(a, b));
    *leave = lv_min(*leave, lv_max(a, b));
}

// The next grid line that the course reaches after this fraction of the way.
static double next_line(course c, double fraction) {
    const double at = c.start + fraction * c.change;
    return c.change > 0 ? floor(at) + 1 : ceil(at) - 1;
}

static double fraction_at(course c, double line) {
    return c.change == 0 ? INFINITY : (line - c.start) / c.change;
}

// The line stays in one cell between the two fractions. Returns where it crosses the diagonal, or NaN.
static double diagonal_crossing(lv_diagonal_rule rule, course x, course y, double enter, double leave) {
    const double middle = (enter + leave) / 2;
    const int gx = (int)lv_clamp(x.start + middle * x.change, x.first, x.last - 1),
              gy = (int)lv_clamp(y.start + middle * y.change, y.first, y.last - 1);
    const double s = x.start - gx, t = y.start - gy;
    const double crossing = lv_pick_diagonal(rule, gx, gy) == LV_SW_TO_NE ? (t - s) / (x.change - y.change)
                                                                          : (1 - s - t) / (x.change + y.change);
    return crossing > enter && crossing < leave ? crossing : NAN;
}

void lv_crossings_visit(const lv_grid *grid, lv_vec2 from, lv_vec2 to, lv_crossing_visitor *visit, void *context) {
    const course x = {from.x / grid->cell.x, (to.x - from.x) / grid->cell.x, grid->first_gx, grid->last_gx},
                 y = {from.y / grid->cell.y, (to.y - from.y) / grid->cell.y, grid->first_gy, grid->last_gy};
    double at = 0, end = 1;
    clip(x, &at, &end);
    clip(y, &at, &end);
    if (at > 0 && at < end)
        visit(context, at);
    lv_vec2 line = {next_line(x, at), next_line(y, at)};
    while (at < end) {
        const double east = fraction_at(x, line.x), north = fraction_at(y, line.y);
        const double leave = lv_clamp(lv_min(east, north), at, end),
                     diagonal = diagonal_crossing(grid->diagonals, x, y, at, leave);
        if (!isnan(diagonal))
            visit(context, diagonal);
        if (leave > at && leave < 1)
            visit(context, leave);
        line.x += east <= north ? copysign(1, x.change) : 0;
        line.y += north <= east ? copysign(1, y.change) : 0;
        at = leave;
    }
}

typedef struct height_query {
    const lv_heightfield *heightfield;
    lv_vec2 from, to;
    double lowest, highest;
    bool has_ground;
} height_query;

static void include_height(void *context, double fraction) {
    height_query *q = context;
    const double z = lv_sample_height_or(q->heightfield, lv_vec2_lerp(q->from, q->to, fraction), NAN);
    q->has_ground &= !isnan(z);
    q->lowest = lv_min(q->lowest, z);
    q->highest = lv_max(q->highest, z);
}

bool lv_crossings_height_range(const lv_heightfield *heightfield, lv_vec2 from, lv_vec2 to, double *lowest,
                               double *highest) {
    height_query q = {heightfield, from, to, *lowest, *highest, true};
    include_height(&q, 0);
    include_height(&q, 1);
    if (q.has_ground)
        lv_crossings_visit(&heightfield->grid, from, to, include_height, &q);
    *lowest = q.lowest;
    *highest = q.highest;
    return q.has_ground;
}
