#include "terrain/ray.h"

#define HEIGHT_SLACK 1e-3 // metres, so that a line starts clearly off even level land
#define TOUCHING 1e-9     // metres above or below

// The line, with x and y in cells.
typedef struct march {
    const lv_land *land;
    lv_vec3 origin, direction;
    double after;
    double last_gap; // by which the line was above the ground where the last stretch ended; NaN if it had no ground
} march;

// Narrows `span` to where origin + t * direction lies between `low` and `high`.
static void clip(double origin, double direction, double low, double high, double span[2]) {
    if (direction == 0) {
        span[1] = origin >= low && origin <= high ? span[1] : -INFINITY;
        return;
    }
    const double a = (low - origin) / direction, b = (high - origin) / direction;
    span[0] = lv_max(span[0], lv_min(a, b));
    span[1] = lv_min(span[1], lv_max(a, b));
}

// Over one triangle the gap changes evenly. A change of side since the last stretch counts too, which is what keeps
// rounding from letting a line through an edge.
static bool meet_triangle(march *m, int gx, int gy, const double z[LV_CORNERS], double from, double to,
                          lv_land_hit *hit) {
    const double middle = (from + to) / 2;
    const lv_vec3 at = lv_vec3_along(m->origin, m->direction, middle);
    const lv_facet facet = lv_pick_facet(lv_pick_diagonal(gx, gy), z, at.x - gx, at.y - gy);
    const double rate = m->direction.z - facet.rise_east * m->direction.x - facet.rise_north * m->direction.y;
    const double first = at.z - facet.z + rate * (from - middle), last = at.z - facet.z + rate * (to - middle);
    const bool at_start = first * m->last_gap < 0 || (isnan(m->last_gap) && fabs(first) <= TOUCHING);
    m->last_gap = last;
    if (!at_start && first * last > 0 && fabs(last) > TOUCHING)
        return false;
    hit->distance = at_start || first == last ? from : lv_mix(from, to, lv_clamp(first / (first - last), 0, 1));
    const lv_vec2 cell = m->land->grid.cell;
    hit->normal = lv_vec3_unit((lv_vec3){-facet.rise_east / cell.x, -facet.rise_north / cell.y, 1});
    return hit->distance > m->after;
}

static bool meet_cell(march *m, int gx, int gy, double from, double to, lv_land_hit *hit) {
    double z[LV_CORNERS];
    if (!lv_land_cell(m->land, gx, gy, z)) {
        m->last_gap = NAN;
        return false;
    }
    // The diagonal is where x - y, or else x + y, has the value that it has at the cell's middle.
    const double sign = lv_pick_diagonal(gx, gy) == LV_SW_TO_NE ? -1 : 1, rate = m->direction.x + sign * m->direction.y;
    const double split = rate == 0 ? to : ((gx + 0.5 - m->origin.x) + sign * (gy + 0.5 - m->origin.y)) / rate;
    if (split > from && split < to)
        return meet_triangle(m, gx, gy, z, from, split, hit) || meet_triangle(m, gx, gy, z, split, to, hit);
    return meet_triangle(m, gx, gy, z, from, to, hit);
}

// Where the line leaves a column or row of cells. It never leaves the last one: the end of the line sees to that.
static double leaving(double origin, double direction, int cell, int first, int last) {
    if (direction == 0 || cell == (direction > 0 ? last - 1 : first))
        return INFINITY;
    return (cell + (direction > 0) - origin) / direction;
}

bool lv_land_ray(const lv_land *land, double lowest, double highest, lv_vec3 origin, lv_vec3 direction, double after,
                 lv_land_hit *hit) {
    const lv_grid *grid = &land->grid;
    const lv_vec3 in_cells = {1 / grid->cell.x, 1 / grid->cell.y, 1};
    march m = {land, lv_vec3_multiply(origin, in_cells), lv_vec3_multiply(direction, in_cells), after, NAN};
    double span[2] = {after, INFINITY};
    clip(m.origin.x, m.direction.x, grid->first_gx - LV_EDGE_SLACK, grid->last_gx + LV_EDGE_SLACK, span);
    clip(m.origin.y, m.direction.y, grid->first_gy - LV_EDGE_SLACK, grid->last_gy + LV_EDGE_SLACK, span);
    clip(m.origin.z, m.direction.z, lowest - HEIGHT_SLACK, highest + HEIGHT_SLACK, span);
    if (!(span[0] <= span[1]) || !isfinite(span[1] - span[0]))
        return false;
    const lv_vec3 start = lv_vec3_along(m.origin, m.direction, span[0]);
    int gx = (int)lv_clamp(start.x, grid->first_gx, grid->last_gx - 1);
    int gy = (int)lv_clamp(start.y, grid->first_gy, grid->last_gy - 1);
    double from = span[0];
    do {
        const double across = leaving(m.origin.x, m.direction.x, gx, grid->first_gx, grid->last_gx);
        const double along = leaving(m.origin.y, m.direction.y, gy, grid->first_gy, grid->last_gy);
        const double to = lv_clamp(lv_min(across, along), from, span[1]);
        if (meet_cell(&m, gx, gy, from, to, hit)) {
            hit->point = lv_vec3_along(origin, direction, hit->distance);
            return true;
        }
        if (across <= along)
            gx += m.direction.x > 0 ? 1 : -1;
        else
            gy += m.direction.y > 0 ? 1 : -1;
        from = to;
    } while (from < span[1]);
    return false;
}
