#include "terrain/earthwork.h"

#include "terrain/sampler.h"

#define TOUCH_TOLERANCE 1e-9 // cells. What only reaches the edge of a cell does not touch it
#define MAX_WEIGHT (1 - 1e-9)

enum { SIDE = LV_BLOCK_SIDE };

lv_earthwork lv_earthwork_pad(const lv_oriented_rect *footprint, double blend) {
    lv_earthwork pad = {.level = footprint->transform.origin.z, .blend = blend};
    const lv_rect rect = footprint->rect;
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const lv_vec3 local = {lv_corner_east(corner) ? rect.max.x : rect.min.x,
                               lv_corner_north(corner) ? rect.max.y : rect.min.y, 0};
        pad.corners[corner] = lv_vec3_xy(lv_transform_apply(footprint->transform, local));
    }
    return pad;
}

lv_earthwork lv_earthwork_segment(lv_vec2 from, lv_vec2 to, double width, size_t road) {
    return (lv_earthwork){{from, to, to, from}, NAN, .half_width = width / 2, .road = (double)road};
}

static bool is_pad(const lv_earthwork *earthwork) {
    return !isnan(earthwork->level);
}

// ---- Extent

// The bounds of the part of the earthwork's outline that lies between two values of y. They may be empty.
static lv_rect bounds_between(const lv_earthwork *earthwork, double south, double north) {
    lv_rect bounds = LV_EMPTY_RECT;
    for (int i = 0; i < 4 && south <= north; i++) {
        const lv_vec2 a = earthwork->corners[i], b = earthwork->corners[(i + 1) % 4];
        if (lv_max(a.y, b.y) < south || lv_min(a.y, b.y) > north)
            continue;
        const double enter = a.y == b.y ? 0 : lv_clamp((south - a.y) / (b.y - a.y), 0, 1),
                     leave = a.y == b.y ? 1 : lv_clamp((north - a.y) / (b.y - a.y), 0, 1);
        bounds = lv_rect_union(bounds, lv_rect_between(lv_vec2_lerp(a, b, enter), lv_vec2_lerp(a, b, leave)));
    }
    return bounds;
}

// A range of columns or rows, both ends included. It is empty if first > last.
typedef struct run {
    int first, last;
} run;

// The blocks that have samples between two positions on an axis.
static run blocks_between(double low, double high, double cell, int last_sample) {
    const double first = lv_max(ceil(low / cell), 0), last = lv_min(floor(high / cell), last_sample);
    return first <= last ? (run){(int)first / SIDE, (int)last / SIDE} : (run){0, -1};
}

bool lv_earthwork_visit_blocks(const lv_earthwork *earthwork, const lv_grid *grid, lv_block_visitor *visit,
                               void *context) {
    const lv_vec2 cell = grid->cell;
    const double reach = is_pad(earthwork) ? lv_vec2_length(cell) + earthwork->blend
                                           : earthwork->half_width + lv_max(LV_ROAD_SHOULDER, lv_vec2_length(cell));
    const lv_rect whole = lv_rect_grow(bounds_between(earthwork, -INFINITY, INFINITY), reach);
    const run rows = blocks_between(whole.min.y, whole.max.y, cell.y, grid->last_gy);
    for (int by = rows.first; by <= rows.last; by++) {
        const lv_rect part = bounds_between(earthwork, by * SIDE * cell.y - reach, (by + 1) * SIDE * cell.y + reach);
        const run cols = blocks_between(part.min.x - reach, part.max.x + reach, cell.x, grid->last_gx);
        for (int bx = cols.first; bx <= cols.last; bx++)
            if (!visit(context, (lv_block){bx, by}))
                return false;
    }
    return true;
}

// ---- Easing

// What the earthworks of one type do to a sample. Each one that eases it has the odds w / (1 - w) for a weight w, and
// the ground has odds of 1. One alone gives a plain interpolation, and among several the ground still meets each.
typedef struct easing {
    double level; // NaN unless the sample has been set
    double odds, sum;
} easing;

#define NO_EASING ((easing){.level = NAN})

// The weight of an earthwork at this fraction of the way back to the land.
static double weight_at(double fraction) {
    return lv_min(1 - lv_smoothstep(0, 1, fraction), MAX_WEIGHT);
}

static void ease_towards(easing *sample, double level, double weight) {
    const double odds = weight / (1 - weight);
    sample->odds += odds;
    sample->sum += odds * level;
}

// A sample with no ground stays so.
static double eased_height(easing sample, double ground) {
    return isnan(sample.level) || isnan(ground) ? (ground + sample.sum) / (1 + sample.odds) : sample.level;
}

// ---- Roads

// Adds the segments from `indices` on that belong to the same road, and returns their number. Across the road the
// height is that of the nearest point of its middle. A shoulder eases to a mean, because the nearest point jumps inside
// a bend.
static size_t add_road(const lv_heightfield *land, const lv_earthwork *earthworks, const uint32_t *indices,
                       size_t count, lv_vec2 point, easing *sample) {
    const lv_vec2 cell = land->grid.cell;
    easing shoulder = NO_EASING;
    double nearest = INFINITY, max_weight = 0;
    size_t used = 0;
    for (; used < count && earthworks[indices[used]].road == earthworks[*indices].road; used++) {
        const lv_earthwork *segment = &earthworks[indices[used]];
        const lv_vec2 to_middle = lv_vec2_to_segment(point, segment->corners[0], segment->corners[1]);
        const double distance = lv_vec2_length(to_middle), beyond = distance - segment->half_width;
        // How far the cells around the sample extend towards the road.
        const double extent = beyond > 0 ? (fabs(to_middle.x) * cell.x + fabs(to_middle.y) * cell.y) / distance : 1;
        const bool is_set = beyond < extent * (1 - TOUCH_TOLERANCE);
        if (is_set ? distance >= nearest : beyond >= LV_ROAD_SHOULDER)
            continue;
        const lv_vec2 middle = lv_rect_nearest(lv_grid_rect(&land->grid), lv_vec2_add(point, to_middle));
        const double level = lv_sample_height_or(land, middle, NAN);
        if (is_set && !isnan(level)) {
            nearest = distance;
            sample->level = level;
        } else if (!isnan(level)) {
            const double weight = weight_at((beyond - extent) / (LV_ROAD_SHOULDER - extent));
            ease_towards(&shoulder, level, weight);
            max_weight = lv_max(max_weight, weight);
        }
    }
    if (shoulder.odds > 0)
        ease_towards(sample, shoulder.sum / shoulder.odds, max_weight);
    return used;
}

static double graded_height(const lv_heightfield *land, const lv_earthwork *earthworks, const uint32_t *indices,
                            size_t count, lv_vec2 point, double ground) {
    easing sample = NO_EASING;
    for (size_t i = 0; i < count;)
        i += add_road(land, earthworks, indices + i, count - i, point, &sample);
    return eased_height(sample, ground);
}

// ---- Pads

// The samples of a row that are corners of the cells that a pad touches.
static run set_samples(const lv_earthwork *pad, const lv_grid *grid, int gy) {
    const lv_rect part = bounds_between(pad, lv_max(gy - 1 + TOUCH_TOLERANCE, 0) * grid->cell.y,
                                        lv_min(gy + 1 - TOUCH_TOLERANCE, grid->last_gy) * grid->cell.y);
    const double west = part.min.x / grid->cell.x, east = part.max.x / grid->cell.x;
    if (!(east >= 0 && west <= grid->last_gx))
        return (run){0, -1};
    return (run){(int)lv_max(floor(west + TOUCH_TOLERANCE), 0),
                 (int)lv_min(ceil(east - TOUCH_TOLERANCE), grid->last_gx)};
}

static double squared_distance(lv_vec2 cell, int gx, int gy, run cols, int row) {
    const double dx = (gx - lv_clamp_int(gx, cols.first, cols.last)) * cell.x, dy = (gy - row) * cell.y;
    return dx * dx + dy * dy;
}

// Finds the squared distance from each sample of a block to the nearest that the pad sets, if that is within its blend.
// The pad is convex, so the search goes outwards and stops once its rows are clearly moving away.
static void measure_distances(const lv_earthwork *pad, const lv_grid *grid, lv_block block,
                              double squares[SIDE][SIDE]) {
    const lv_vec2 cell = grid->cell;
    const lv_rect bounds = bounds_between(pad, -INFINITY, INFINITY);
    const int west = block.bx * SIDE, south = block.by * SIDE;
    const double reach = pad->blend / cell.y, slack = (SIDE + 2) * lv_vec2_length(cell);
    const run rows = {(int)lv_clamp(lv_max(bounds.min.y / cell.y - 1, south - reach), 0, grid->last_gy),
                      (int)lv_clamp(lv_min(bounds.max.y / cell.y + 1, south + SIDE + reach), 0, grid->last_gy)};
    const int start = lv_clamp_int(south + SIDE / 2, rows.first, rows.last);
    double nearest = INFINITY;
    for (int i = 0; i < SIDE * SIDE; i++)
        squares[i / SIDE][i % SIDE] = INFINITY;
    for (int step = -1; step <= 1; step += 2) {
        for (int row = start + (step > 0); row >= rows.first && row <= rows.last; row += step) {
            const run cols = set_samples(pad, grid, row);
            if (cols.first > cols.last)
                continue;
            const double distance = sqrt(squared_distance(cell, west + SIDE / 2, south + SIDE / 2, cols, row));
            if (distance > nearest + slack)
                break;
            nearest = lv_min(nearest, distance);
            for (int j = 0; j < SIDE; j++)
                for (int i = 0; i < SIDE; i++)
                    squares[j][i] = lv_min(squares[j][i], squared_distance(cell, west + i, south + j, cols, row));
        }
    }
}

static void add_pad(const lv_earthwork *pad, const lv_grid *grid, lv_block block, easing samples[SIDE][SIDE]) {
    double squares[SIDE][SIDE];
    measure_distances(pad, grid, block, squares);
    for (int j = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++) {
            if (squares[j][i] == 0)
                samples[j][i].level = pad->level;
            else if (squares[j][i] < pad->blend * pad->blend)
                ease_towards(&samples[j][i], pad->level, weight_at(sqrt(squares[j][i]) / pad->blend));
        }
    }
}

void lv_earthworks_apply(const lv_heightfield *land, const lv_earthwork *earthworks, const uint32_t *indices,
                         size_t count, lv_block block, lv_block_heights *heights) {
    const lv_grid *grid = &land->grid;
    int gx[SIDE], gy[SIDE];
    lv_grid_tile_samples(grid, (lv_tile){0, block.bx, block.by}, 0, SIDE, gx, gy);
    land->read(land->source, gx, SIDE, gy, SIDE, (double *)heights->z);

    size_t segments = 0;
    while (segments < count && !is_pad(&earthworks[indices[segments]]))
        segments++;
    easing pads[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pads[i / SIDE][i % SIDE] = NO_EASING;
    for (size_t i = segments; i < count; i++)
        add_pad(&earthworks[indices[i]], grid, block, pads);
    for (int j = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++) {
            const lv_vec2 point = {gx[i] * grid->cell.x, gy[j] * grid->cell.y};
            double *z = &heights->z[j][i];
            *z = eased_height(pads[j][i], graded_height(land, earthworks, indices, segments, point, *z));
        }
    }
}
