#include "terrain/ray.h"

#include "terrain/page_trees.h"
#include "terrain/pager.h"
#include "terrain/sampler.h"

#define HEIGHT_MARGIN 1e-3 // metres, so that a ray is clearly off the terrain where it starts to step through cells
#define TOUCH_EPSILON 1e-9 // metres: a ray this close to the ground, vertically, hits it

// The DDA state of a ray along one grid axis. Positions are in cells, counted from the grid's first cell.
typedef struct axis {
    double origin, direction;
    double t_per_cell;
    int cell, last_cell;
    int is_forward;
    unsigned crossings; // the number of cell boundaries that the ray can cross: zero if it is parallel to them
} axis;

typedef struct traversal {
    const lv_heightfield *heightfield;
    const lv_ray *ray;
    lv_heightfield_holes holes;
    axis x, y;
    double t_per_metre_up;
    double last_clearance; // the ray's height above the ground at the end of the previous interval, or NaN
} traversal;

static double position_at(const axis *a, double t) {
    return a->origin + a->direction * t;
}

// Tests the interval of the ray that is over one triangle, where the clearance is linear in t. A change of sign since
// the previous interval also counts as a hit, which keeps rounding from letting a ray through an edge.
static bool intersect_triangle(traversal *tr, lv_diagonal diagonal, const double z[LV_CORNERS], double from, double to,
                               lv_heightfield_hit *hit) {
    const double middle = (from + to) / 2;
    const lv_facet facet =
        lv_pick_facet(diagonal, z, position_at(&tr->x, middle) - tr->x.cell, position_at(&tr->y, middle) - tr->y.cell);
    const double clearance = lv_ray_at(tr->ray, middle).z - facet.z;
    const double rate = tr->ray->direction.z - facet.rise_east * tr->x.direction - facet.rise_north * tr->y.direction;
    const double first = clearance + rate * (from - middle), last = clearance + rate * (to - middle);
    const bool at_start = first * tr->last_clearance < 0 || fabs(first) <= TOUCH_EPSILON;
    tr->last_clearance = last;
    if (!at_start && first * last > 0 && fabs(last) > TOUCH_EPSILON)
        return false;
    const double distance = at_start ? from : lv_lerp(from, to, lv_clamp(first / (first - last), 0, 1));
    const lv_vec2 cell = tr->heightfield->grid.cell;
    *hit = (lv_heightfield_hit){distance, lv_ray_at(tr->ray, distance),
                                lv_vec3_normalise((lv_vec3){-facet.rise_east / cell.x, -facet.rise_north / cell.y, 1})};
    return !tr->holes.contains || !tr->holes.contains(tr->holes.context, hit->point);
}

static bool intersect_cell(traversal *tr, double from, double to, lv_heightfield_hit *hit) {
    const int gx = tr->heightfield->grid.first_gx + tr->x.cell, gy = tr->heightfield->grid.first_gy + tr->y.cell;
    double z[LV_CORNERS];
    if (!lv_heightfield_cell(tr->heightfield, gx, gy, z)) {
        tr->last_clearance = NAN;
        return false;
    }
    const double highest = lv_max(lv_max(z[LV_SW], z[LV_SE]), lv_max(z[LV_NE], z[LV_NW]));
    if (lv_min(lv_ray_at(tr->ray, from).z, lv_ray_at(tr->ray, to).z) > highest + HEIGHT_MARGIN) {
        tr->last_clearance = NAN;
        return false;
    }
    // The ray crosses the diagonal where x - y, or x + y for the other diagonal, has its value at the cell's centre.
    const lv_diagonal diagonal = lv_pick_diagonal(tr->heightfield->grid.diagonals, gx, gy);
    const double sign = diagonal == LV_SW_TO_NE ? -1 : 1, rate = tr->x.direction + sign * tr->y.direction;
    const double split =
        rate == 0 ? to : ((tr->x.cell + 0.5 - tr->x.origin) + sign * (tr->y.cell + 0.5 - tr->y.origin)) / rate;
    if (split > from && split < to)
        return intersect_triangle(tr, diagonal, z, from, split, hit) ||
               intersect_triangle(tr, diagonal, z, split, to, hit);
    return intersect_triangle(tr, diagonal, z, from, to, hit);
}

// The t at which the ray leaves its current node of 2^shift cells. Infinity at the edge of the map, because the ray has
// already been clipped to the map.
static inline double exit_t(const axis *a, int shift) {
    const int edge = ((a->cell >> shift) + a->is_forward) << shift;
    return (unsigned)(edge - 1) < a->crossings ? (edge - a->origin) * a->t_per_cell : INFINITY;
}

// The ray's cell at t, clamped to the current node and never moving backwards. With `steps_out`, returns the first cell
// of the next node instead.
static inline int cell_at(const axis *a, int shift, double t, bool steps_out) {
    const int mask = (1 << shift) - 1, last = (a->cell | mask) < a->last_cell ? a->cell | mask : a->last_cell;
    const int low = a->is_forward ? a->cell : a->cell & ~mask, high = a->is_forward ? last : a->cell;
    const int within = lv_clamp_int((int)position_at(a, t), low, high), beyond = a->is_forward ? high + 1 : low - 1;
    return within + ((beyond - within) & -(int)steps_out); // branchless, because the outcome is unpredictable
}

// Moves to the neighbouring node along x or y. Returns true if that node has a different parent.
static inline bool step_to_next_node(traversal *tr, bool steps_in_x, int shift, double t) {
    const int x = cell_at(&tr->x, shift, t, steps_in_x), y = cell_at(&tr->y, shift, t, !steps_in_x);
    const bool has_other_parent = ((x ^ tr->x.cell) | (y ^ tr->y.cell)) >> (shift + 1);
    tr->x.cell = x;
    tr->y.cell = y;
    return has_other_parent;
}

static inline bool misses_span(const traversal *tr, lv_height_span span, double from, double to) {
    const double a = lv_ray_at(tr->ray, from).z, b = lv_ray_at(tr->ray, to).z;
    return lv_min(a, b) > span.high + HEIGHT_MARGIN || lv_max(a, b) < span.low - HEIGHT_MARGIN;
}

// Within a node whose height range it overlaps, advances a descending ray to the top of that range. Returns the new t.
static inline double descend_to_span(traversal *tr, lv_height_span span, int shift, double from, double to) {
    if (!(lv_ray_at(tr->ray, from).z > span.high + HEIGHT_MARGIN))
        return from;
    from = lv_clamp((span.high + HEIGHT_MARGIN - tr->ray->origin.z) * tr->t_per_metre_up, from, to);
    tr->x.cell = cell_at(&tr->x, shift, from, false);
    tr->y.cell = cell_at(&tr->y, shift, from, false);
    return from;
}

// Steps through the cells of a leaf node, until `to`.
static bool intersect_leaf(traversal *tr, double from, double to, lv_heightfield_hit *hit) {
    for (;;) {
        const double exit_x = exit_t(&tr->x, 0), exit_y = exit_t(&tr->y, 0);
        const double end = lv_clamp(lv_min(exit_x, exit_y), from, to);
        if (intersect_cell(tr, from, end, hit))
            return true;
        if (end >= to)
            return false;
        tr->x.cell += (exit_x <= exit_y) * (2 * tr->x.is_forward - 1);
        tr->y.cell += (exit_x > exit_y) * (2 * tr->y.is_forward - 1);
        from = end;
    }
}

// The level at which to start: one whose nodes are about as wide as the ray is long, since coarser ones cannot help.
static int first_level(const traversal *tr, int top, double length) {
    const double cells = length * lv_max(fabs(tr->x.direction), fabs(tr->y.direction));
    int level = 0;
    while (level < top && 1 << (level + LV_MINMAX_TREE_LEAF_SHIFT + 2) < cells)
        level++;
    return level;
}

// Descends into each node whose height range the ray overlaps, and climbs a level whenever it leaves a parent.
static bool traverse(traversal *tr, const lv_minmax_tree *tree, double from, double until, lv_heightfield_hit *hit) {
    int level = first_level(tr, tree->top, until - from);
    for (;;) {
        const int shift = level + LV_MINMAX_TREE_LEAF_SHIFT;
        const double exit_x = exit_t(&tr->x, shift), exit_y = exit_t(&tr->y, shift);
        const double to = lv_clamp(lv_min(exit_x, exit_y), from, until);
        const lv_height_span span = lv_minmax_tree_span(tree, level, tr->x.cell >> shift, tr->y.cell >> shift);
        if (misses_span(tr, span, from, to)) {
            tr->last_clearance = NAN;
        } else {
            from = descend_to_span(tr, span, shift, from, to);
            if (level > 0) {
                level--;
                continue;
            }
            if (intersect_leaf(tr, from, to, hit))
                return true;
        }
        if (to >= until)
            return false;
        level += step_to_next_node(tr, exit_x <= exit_y, shift, to) & (level < tree->top);
        from = to;
    }
}

static axis axis_of(double origin, double direction, double cell_size, int first, int last) {
    const double t_per_cell = cell_size / direction;
    const int last_cell = last - first - 1;
    return (axis){.origin = origin / cell_size - first,
                  .direction = direction / cell_size,
                  .t_per_cell = t_per_cell,
                  .last_cell = last_cell,
                  .is_forward = direction > 0,
                  .crossings = isfinite(t_per_cell) ? (unsigned)last_cell : 0};
}

// Searches the pages under a tile in the order that the ray passes over them. Each page is tested slightly beyond its
// edges, as any map is, so no ray slips between two.
static bool raycast_pages(const lv_minmax_tree *tree, lv_tile tile, const lv_ray *ray, lv_heightfield_holes holes,
                          lv_heightfield_hit *hit) {
    const lv_heightfield *paged = &tree->heightfield;
    const lv_vec3 margin = {LV_EDGE_TOLERANCE * paged->grid.cell.x, LV_EDGE_TOLERANCE * paged->grid.cell.y,
                            HEIGHT_MARGIN};
    const lv_height_span limits = paged->pager->limits(paged->source);
    const lv_aabb column = lv_aabb_from_rect(lv_grid_tile_rect(&paged->grid, tile), limits.low, limits.high);
    if (!lv_grid_has_tile(&paged->grid, tile) || lv_ray_entry(*ray, lv_aabb_grow(column, margin)) == INFINITY)
        return false;
    if (tile.level > LV_HEIGHT_PAGE_DEPTH) {
        const int nearest = (ray->direction.x < 0) + 2 * (ray->direction.y < 0);
        for (int quarter = 0; quarter < 4; quarter++)
            if (raycast_pages(tree, lv_tile_child(tile, quarter ^ nearest), ray, holes, hit))
                return true;
        return false;
    }
    const lv_aabb bounds = lv_minmax_tree_bounds(tree, tile);
    if (lv_aabb_is_empty(bounds) || lv_ray_entry(*ray, lv_aabb_grow(bounds, margin)) == INFINITY)
        return false;
    lv_page_tree *page = lv_page_trees_acquire(tree->pages, tile.x, tile.y);
    const bool is_hit = page && lv_heightfield_raycast(page->tree, ray, holes, hit);
    lv_page_trees_release(tree->pages, page);
    return is_hit;
}

bool lv_heightfield_raycast(const lv_minmax_tree *tree, const lv_ray *ray, lv_heightfield_holes holes,
                            lv_heightfield_hit *hit) {
    if (tree->pages)
        return raycast_pages(tree, lv_grid_root(&tree->heightfield.grid), ray, holes, hit);
    const lv_grid *grid = &tree->heightfield.grid;
    traversal tr = {.heightfield = &tree->heightfield,
                    .ray = ray,
                    .holes = holes,
                    .x = axis_of(ray->origin.x, ray->direction.x, grid->cell.x, grid->first_gx, grid->last_gx),
                    .y = axis_of(ray->origin.y, ray->direction.y, grid->cell.y, grid->first_gy, grid->last_gy),
                    .t_per_metre_up = 1 / ray->direction.z,
                    .last_clearance = NAN};
    const lv_height_span all = lv_minmax_tree_span(tree, tree->top, 0, 0);
    const lv_aabb map = {{0, 0, all.low}, {tr.x.last_cell + 1, tr.y.last_cell + 1, all.high}};
    const lv_ray in_cells = {.origin = {tr.x.origin, tr.y.origin, ray->origin.z},
                             .direction = {tr.x.direction, tr.y.direction, ray->direction.z},
                             .from = ray->from,
                             .until = ray->until};
    const lv_ray on_map =
        lv_ray_clip(in_cells, lv_aabb_grow(map, (lv_vec3){LV_EDGE_TOLERANCE, LV_EDGE_TOLERANCE, HEIGHT_MARGIN}));
    if (!(on_map.from <= on_map.until) || !isfinite(on_map.until - on_map.from))
        return false;
    tr.x.cell = (int)lv_clamp(position_at(&tr.x, on_map.from), 0, tr.x.last_cell);
    tr.y.cell = (int)lv_clamp(position_at(&tr.y, on_map.from), 0, tr.y.last_cell);
    return traverse(&tr, tree, on_map.from, on_map.until, hit);
}
