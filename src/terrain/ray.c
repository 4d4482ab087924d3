#include "terrain/ray.h"

#include "terrain/sampler.h"

#define HEIGHT_SLACK 1e-3 // metres, so that a line is clearly off the land wherever it starts to step through cells
#define TOUCHING 1e-9     // metres above or below

// How the line crosses the columns of cells, or the rows. Cells count from the grid's first.
typedef struct axis {
    double origin, direction;
    double per_cell; // of t
    int cell, last_cell;
    int is_forward;
    unsigned crossings; // how many lines between cells it can cross: none if it runs along them
} axis;

typedef struct march {
    const lv_heightfield *heightfield;
    const lv_ray *ray;
    lv_heightfield_gaps gaps;
    axis x, y;
    double per_metre_up;
    double last_gap; // by which the line was above the ground where the last stretch ended; NaN if that is not known
} march;

static double position_at(const axis *a, double t) {
    return a->origin + a->direction * t;
}

// Over one triangle the gap changes evenly. A change of side since the last stretch counts too, which is what keeps
// rounding from letting a line through an edge.
static bool meet_triangle(march *m, lv_diagonal diagonal, const double z[LV_CORNERS], double from, double to,
                          lv_heightfield_hit *hit) {
    const double middle = (from + to) / 2;
    const lv_facet facet =
        lv_pick_facet(diagonal, z, position_at(&m->x, middle) - m->x.cell, position_at(&m->y, middle) - m->y.cell);
    const double gap = lv_ray_at(m->ray, middle).z - facet.z;
    const double rate = m->ray->direction.z - facet.rise_east * m->x.direction - facet.rise_north * m->y.direction;
    const double first = gap + rate * (from - middle), last = gap + rate * (to - middle);
    const bool at_start = first * m->last_gap < 0 || fabs(first) <= TOUCHING;
    m->last_gap = last;
    if (!at_start && first * last > 0 && fabs(last) > TOUCHING)
        return false;
    const double distance = at_start ? from : lv_lerp(from, to, lv_clamp(first / (first - last), 0, 1));
    const lv_vec2 cell = m->heightfield->grid.cell;
    *hit = (lv_heightfield_hit){distance, lv_ray_at(m->ray, distance),
                                lv_vec3_normalise((lv_vec3){-facet.rise_east / cell.x, -facet.rise_north / cell.y, 1})};
    return !m->gaps.holds || !m->gaps.holds(m->gaps.context, hit->point);
}

static bool meet_cell(march *m, double from, double to, lv_heightfield_hit *hit) {
    const int gx = m->heightfield->grid.first_gx + m->x.cell, gy = m->heightfield->grid.first_gy + m->y.cell;
    double z[LV_CORNERS];
    if (!lv_heightfield_cell(m->heightfield, gx, gy, z)) {
        m->last_gap = NAN;
        return false;
    }
    const double highest = lv_max(lv_max(z[LV_SW], z[LV_SE]), lv_max(z[LV_NE], z[LV_NW]));
    if (lv_min(lv_ray_at(m->ray, from).z, lv_ray_at(m->ray, to).z) > highest + HEIGHT_SLACK) {
        m->last_gap = NAN;
        return false;
    }
    // The diagonal is where x - y, or else x + y, has the value that it has at the cell's middle.
    const lv_diagonal diagonal = lv_pick_diagonal(gx, gy);
    const double sign = diagonal == LV_SW_TO_NE ? -1 : 1, rate = m->x.direction + sign * m->y.direction;
    const double split =
        rate == 0 ? to : ((m->x.cell + 0.5 - m->x.origin) + sign * (m->y.cell + 0.5 - m->y.origin)) / rate;
    if (split > from && split < to)
        return meet_triangle(m, diagonal, z, from, split, hit) || meet_triangle(m, diagonal, z, split, to, hit);
    return meet_triangle(m, diagonal, z, from, to, hit);
}

// Where it leaves the square of 2^shift cells that it is in. It never leaves the map: the end of the line sees to that.
static inline double leaving(const axis *a, int shift) {
    const int edge = ((a->cell >> shift) + a->is_forward) << shift;
    return (unsigned)(edge - 1) < a->crossings ? (edge - a->origin) * a->per_cell : INFINITY;
}

// Its cell at t, which is within that square and never further back; or else the first of the next square.
static inline int cell_at(const axis *a, int shift, double t, bool steps_out) {
    const int mask = (1 << shift) - 1, last = (a->cell | mask) < a->last_cell ? a->cell | mask : a->last_cell;
    const int low = a->is_forward ? a->cell : a->cell & ~mask, high = a->is_forward ? last : a->cell;
    const int within = lv_clamp_int((int)position_at(a, t), low, high), beyond = a->is_forward ? high + 1 : low - 1;
    return within + ((beyond - within) & -(int)steps_out); // no branch, because none could be predicted
}

// Into the next square, to the east or west if `is_across`. True if that has another parent.
static inline bool step_out(march *m, bool is_across, int shift, double t) {
    const int x = cell_at(&m->x, shift, t, is_across), y = cell_at(&m->y, shift, t, !is_across);
    const bool has_other_parent = ((x ^ m->x.cell) | (y ^ m->y.cell)) >> (shift + 1);
    m->x.cell = x;
    m->y.cell = y;
    return has_other_parent;
}

static inline bool passes_clear(const march *m, lv_height_span terrain, double from, double to) {
    const double a = lv_ray_at(m->ray, from).z, b = lv_ray_at(m->ray, to).z;
    return lv_min(a, b) > terrain.high + HEIGHT_SLACK || lv_max(a, b) < terrain.low - HEIGHT_SLACK;
}

// Within a square that it does not pass clear of, a falling line goes on to where it is as low as the highest land.
static inline double skip_the_air(march *m, lv_height_span terrain, int shift, double from, double to) {
    if (!(lv_ray_at(m->ray, from).z > terrain.high + HEIGHT_SLACK))
        return from;
    from = lv_clamp((terrain.high + HEIGHT_SLACK - m->ray->origin.z) * m->per_metre_up, from, to);
    m->x.cell = cell_at(&m->x, shift, from, false);
    m->y.cell = cell_at(&m->y, shift, from, false);
    return from;
}

// Through the cells of one of the pyramid's smallest squares, until `to`.
static bool meet_leaf(march *m, double from, double to, lv_heightfield_hit *hit) {
    for (;;) {
        const double across = leaving(&m->x, 0), along = leaving(&m->y, 0);
        const double end = lv_clamp(lv_min(across, along), from, to);
        if (meet_cell(m, from, end, hit))
            return true;
        if (end >= to)
            return false;
        m->x.cell += (across <= along) * (2 * m->x.is_forward - 1);
        m->y.cell += (across > along) * (2 * m->y.is_forward - 1);
        from = end;
    }
}

// The lowest level whose squares are as wide as the line is long, since higher ones could tell no more.
static int first_level(const march *m, int top, double length) {
    const double cells = length * lv_max(fabs(m->x.direction), fabs(m->y.direction));
    int level = 0;
    while (level < top && 1 << (level + LV_MINMAX_TREE_LEAF + 2) < cells)
        level++;
    return level;
}

static bool follow(march *m, const lv_minmax_tree *minmax_tree, double from, double until, lv_heightfield_hit *hit) {
    int level = first_level(m, minmax_tree->top, until - from);
    for (;;) {
        const int shift = level + LV_MINMAX_TREE_LEAF;
        const double across = leaving(&m->x, shift), along = leaving(&m->y, shift);
        const double to = lv_clamp(lv_min(across, along), from, until);
        const lv_height_span terrain =
            lv_minmax_tree_square(minmax_tree, level, m->x.cell >> shift, m->y.cell >> shift);
        if (passes_clear(m, terrain, from, to)) {
            m->last_gap = NAN;
        } else {
            from = skip_the_air(m, terrain, shift, from, to);
            if (level > 0) {
                level--;
                continue;
            }
            if (meet_leaf(m, from, to, hit))
                return true;
        }
        if (to >= until)
            return false;
        level += step_out(m, across <= along, shift, to) & (level < minmax_tree->top);
        from = to;
    }
}

static axis axis_of(double origin, double direction, double cell_size, int first, int last) {
    const double per_cell = cell_size / direction;
    const int last_cell = last - first - 1;
    return (axis){origin / cell_size - first,
                  direction / cell_size,
                  per_cell,
                  0,
                  last_cell,
                  direction > 0,
                  isfinite(per_cell) ? (unsigned)last_cell : 0};
}

bool lv_heightfield_raycast(const lv_minmax_tree *minmax_tree, const lv_ray *ray, lv_heightfield_gaps gaps,
                            lv_heightfield_hit *hit) {
    const lv_grid *grid = &minmax_tree->heightfield.grid;
    march m = {&minmax_tree->heightfield,
               ray,
               gaps,
               axis_of(ray->origin.x, ray->direction.x, grid->cell.x, grid->first_gx, grid->last_gx),
               axis_of(ray->origin.y, ray->direction.y, grid->cell.y, grid->first_gy, grid->last_gy),
               1 / ray->direction.z,
               NAN};
    const lv_height_span all = lv_minmax_tree_square(minmax_tree, minmax_tree->top, 0, 0);
    const lv_aabb map = {{0, 0, all.low}, {m.x.last_cell + 1, m.y.last_cell + 1, all.high}};
    const lv_ray on_map = lv_ray_clip((lv_ray){{m.x.origin, m.y.origin, ray->origin.z},
                                               {m.x.direction, m.y.direction, ray->direction.z},
                                               ray->from,
                                               ray->until},
                                      lv_aabb_grow(map, (lv_vec3){LV_EDGE_SLACK, LV_EDGE_SLACK, HEIGHT_SLACK}));
    if (!(on_map.from <= on_map.until) || !isfinite(on_map.until - on_map.from))
        return false;
    m.x.cell = (int)lv_clamp(position_at(&m.x, on_map.from), 0, m.x.last_cell);
    m.y.cell = (int)lv_clamp(position_at(&m.y, on_map.from), 0, m.y.last_cell);
    return follow(&m, minmax_tree, on_map.from, on_map.until, hit);
}
