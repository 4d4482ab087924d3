// Points in this file are in half cells from the region's corner: a sample has two even coordinates, and the centre of
// a cell has two odd ones. Every RTIN edge runs along an axis or a diagonal, so it crosses the exact mesh's edges only
// at such points. Both surfaces are linear between them, and so the largest error is at one of them.
#include "tools/export/decimate.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "os/thread.h"

enum { SIDE = 2 * LV_CHUNK_CELLS, WORD_BITS = 32 };

typedef lv_chunk_point point;

struct lv_decimation {
    const lv_heightfield *heightfield;
    lv_region region;
    double max_error;
    point last;   // the region's far corner
    point padded; // the far corner if every chunk had its full size
    atomic_bool out_of_memory;
    _Atomic uint32_t splits[]; // a bit for each point: whether the hypotenuse whose midpoint it is has been split
};

// A right-angled triangle, counter-clockwise. The hypotenuse runs from a to b.
typedef struct triangle {
    point a, b, apex;
} triangle;

static point hypotenuse_midpoint(triangle t) {
    return (point){(t.a.x + t.b.x) / 2, (t.a.y + t.b.y) / 2};
}

static triangle child_of(triangle t, int which) {
    return which ? (triangle){t.b, t.apex, hypotenuse_midpoint(t)} : (triangle){t.apex, t.a, hypotenuse_midpoint(t)};
}

static point min_of(triangle t) {
    const point p = {t.a.x < t.b.x ? t.a.x : t.b.x, t.a.y < t.b.y ? t.a.y : t.b.y};
    return (point){p.x < t.apex.x ? p.x : t.apex.x, p.y < t.apex.y ? p.y : t.apex.y};
}

static point max_of(triangle t) {
    const point p = {t.a.x > t.b.x ? t.a.x : t.b.x, t.a.y > t.b.y ? t.a.y : t.b.y};
    return (point){p.x > t.apex.x ? p.x : t.apex.x, p.y > t.apex.y ? p.y : t.apex.y};
}

static bool is_half_a_cell(triangle t) {
    return hypotenuse_midpoint(t).x & 1;
}

static bool is_outside(const lv_decimation *rtin, triangle t) {
    return min_of(t).x >= rtin->last.x || min_of(t).y >= rtin->last.y;
}

static point point_of(const lv_decimation *rtin, int gx, int gy) {
    return (point){2 * (gx - rtin->region.west), 2 * (gy - rtin->region.south)};
}

static triangle root_triangle(point corner, int which) {
    const point far = {corner.x + SIDE, corner.y + SIDE};
    return which ? (triangle){corner, far, {corner.x, far.y}} : (triangle){far, corner, {far.x, corner.y}};
}

static size_t bit_of(const lv_decimation *rtin, point p) {
    return (size_t)p.y * (size_t)(rtin->padded.x + 1) + (size_t)p.x;
}

static bool is_split(const lv_decimation *rtin, point p) {
    return rtin->splits[bit_of(rtin, p) / WORD_BITS] >> bit_of(rtin, p) % WORD_BITS & 1;
}

// Splits the hypotenuse whose midpoint is `p`. The triangles on either side of it exist only if their parents are split
// too, so this recurses to their apexes. Bits are only ever set, so the result is the same for any order of threads.
static void split(lv_decimation *rtin, point p) {
    if (p.x < 0 || p.y < 0 || p.x > rtin->padded.x || p.y > rtin->padded.y || is_split(rtin, p))
        return;
    atomic_fetch_or(&rtin->splits[bit_of(rtin, p) / WORD_BITS], 1U << bit_of(rtin, p) % WORD_BITS);
    const int reach = (p.x | p.y) & -(p.x | p.y);
    point to_apex = {p.y & reach, p.x & reach}; // the offset to an apex
    if (to_apex.x && to_apex.y && reach == SIDE / 2)
        return;
    if (to_apex.x && to_apex.y && !((p.x ^ p.y) & 2 * reach)) // the hypotenuse runs from south-west to north-east
        to_apex.y = -to_apex.y;
    split(rtin, (point){p.x + to_apex.x, p.y + to_apex.y});
    split(rtin, (point){p.x - to_apex.x, p.y - to_apex.y});
}

static void keep_exact_cell(lv_decimation *rtin, int gx, int gy) {
    const point corner = point_of(rtin, gx, gy);
    split(rtin, (point){corner.x + 1, corner.y + 1});
}

typedef struct chunk_heights {
    lv_decimation *decimation;
    point corner;
    double samples[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES];
    double centres[LV_CHUNK_CELLS][LV_CHUNK_CELLS];
} chunk_heights;

static double height_at(const chunk_heights *heights, point p) {
    const int i = (p.x - heights->corner.x) >> 1, j = (p.y - heights->corner.y) >> 1;
    return p.x & 1 ? heights->centres[j][i] : heights->samples[j][i];
}

static void read_cell(chunk_heights *heights, lv_region chunk, int i, int j) {
    double z[LV_CORNERS];
    const int gx = chunk.west + i, gy = chunk.south + j;
    bool matches_samples = lv_heightfield_cell(heights->decimation->heightfield, gx, gy, z);
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        matches_samples &= z[corner] == heights->samples[j + lv_corner_north(corner)][i + lv_corner_east(corner)];
    heights->centres[j][i] =
        lv_pick_facet(lv_pick_diagonal(heights->decimation->heightfield->grid.diagonals, gx, gy), z, 0.5, 0.5).z;
    if (!matches_samples)
        keep_exact_cell(heights->decimation, gx, gy);
}

// The largest vertical error of a triangle. It is exact, except that it stops early once the limit is exceeded.
static double exact_error(const chunk_heights *heights, triangle t) {
    const point u = {t.a.x - t.apex.x, t.a.y - t.apex.y}, v = {t.b.x - t.apex.x, t.b.y - t.apex.y};
    const point min = min_of(t), max = max_of(t);
    const int leg_squared = u.x * u.x + u.y * u.y;
    const double z = height_at(heights, t.apex);
    const double rise_u = (height_at(heights, t.a) - z) / leg_squared,
                 rise_v = (height_at(heights, t.b) - z) / leg_squared;
    double worst = 0;
    for (int y = min.y; y <= max.y && worst <= heights->decimation->max_error; y++) {
        for (int x = min.x + (y & 1); x <= max.x; x += 2) {
            const int along_u = (x - t.apex.x) * u.x + (y - t.apex.y) * u.y;
            const int along_v = (x - t.apex.x) * v.x + (y - t.apex.y) * v.y;
            if (along_u >= 0 && along_v >= 0 && along_u + along_v <= leg_squared)
                worst =
                    lv_max(worst, fabs(z + rise_u * along_u + rise_v * along_v - height_at(heights, (point){x, y})));
        }
    }
    return worst;
}

// Splits a triangle and its descendants as needed. If the triangle stays whole, returns an upper bound on its error.
// The cheap bound from its children is tried before the exact error.
static double refine(chunk_heights *heights, triangle t) {
    lv_decimation *rtin = heights->decimation;
    if (is_outside(rtin, t))
        return 0;
    const point middle = hypotenuse_midpoint(t);
    double error = is_half_a_cell(t) ? 0 : lv_max(refine(heights, child_of(t, 0)), refine(heights, child_of(t, 1)));
    if (max_of(t).x > rtin->last.x || max_of(t).y > rtin->last.y)
        split(rtin, middle);
    if (is_split(rtin, middle))
        return 0;
    error += fabs(height_at(heights, middle) - (height_at(heights, t.a) + height_at(heights, t.b)) / 2);
    if (error > rtin->max_error)
        error = exact_error(heights, t);
    if (error > rtin->max_error)
        split(rtin, middle);
    return error;
}

static void plan_chunk(void *context, int index) {
    lv_decimation *rtin = context;
    const lv_region chunk = lv_region_chunk(rtin->region, index);
    chunk_heights *heights = malloc(sizeof *heights);
    rtin->out_of_memory |= !heights;
    if (!heights)
        return;
    heights->decimation = rtin;
    heights->corner = point_of(rtin, chunk.west, chunk.south);
    lv_region_read_chunk(rtin->heightfield, chunk, heights->samples);
    for (int j = 0; j < chunk.north - chunk.south; j++)
        for (int i = 0; i < chunk.east - chunk.west; i++)
            read_cell(heights, chunk, i, j);
    for (int which = 0; which < 2; which++)
        refine(heights, root_triangle(heights->corner, which));
    free(heights);
}

lv_decimation *lv_decimation_plan(const lv_world *world, lv_region region, double max_error) {
    const int across = lv_region_chunks_across(region), up = lv_region_chunks_up(region);
    const size_t bits = (size_t)(across * SIDE + 1) * (size_t)(up * SIDE + 1);
    lv_decimation *rtin = calloc(1, sizeof *rtin + (bits / WORD_BITS + 1) * sizeof *rtin->splits);
    if (!rtin)
        return NULL;
    rtin->heightfield = &lv_world_terrain(world)->heightfield;
    rtin->region = region;
    rtin->max_error = max_error;
    rtin->last = point_of(rtin, region.east, region.north);
    rtin->padded = (point){across * SIDE, up * SIDE};
    const lv_contents *contents = lv_world_contents(world);
    for (size_t i = 0; i < contents->cutouts.count; i++) {
        const lv_region cutout =
            lv_region_part(region, rtin->heightfield->grid.cell, contents->cutouts.items[i].bounds);
        for (int gy = cutout.south; gy < cutout.north; gy++)
            for (int gx = cutout.west; gx < cutout.east; gx++)
                keep_exact_cell(rtin, gx, gy);
    }
    lv_parallel_for(across * up, plan_chunk, rtin);
    if (!rtin->out_of_memory)
        return rtin;
    free(rtin);
    return NULL;
}

void lv_decimation_free(lv_decimation *decimation) {
    free(decimation);
}

static point in_chunk(point p, point corner) {
    return (point){(p.x - corner.x) / 2, (p.y - corner.y) / 2};
}

static void visit_triangle(const lv_decimation *rtin, point corner, triangle t, const lv_decimation_visitor *visitor) {
    const point middle = hypotenuse_midpoint(t);
    if (is_outside(rtin, t))
        return;
    if (!is_split(rtin, middle)) {
        visitor->triangle(visitor->context,
                          (point[]){in_chunk(t.a, corner), in_chunk(t.b, corner), in_chunk(t.apex, corner)});
    } else if (!is_half_a_cell(t)) {
        visit_triangle(rtin, corner, child_of(t, 0), visitor);
        visit_triangle(rtin, corner, child_of(t, 1), visitor);
    } else if (t.apex.y < middle.y) { // true for one half of the cell, so that the cell is visited once
        visitor->exact_cell(visitor->context, in_chunk(middle, corner));
    }
}

void lv_decimation_visit(const lv_decimation *decimation, lv_region chunk, const lv_decimation_visitor *visitor) {
    const point corner = point_of(decimation, chunk.west, chunk.south);
    for (int which = 0; which < 2; which++)
        visit_triangle(decimation, corner, root_triangle(corner, which), visitor);
}
