// Points here count half cells from the window's corner: a sample is even both ways, and a cell's middle odd both ways.
// Every edge runs along an axis or a diagonal, so it meets the true mesh's edges at such points alone. The two surfaces
// are flat between them, and so differ most at one of them.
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
    point last;   // the window's far corner
    point padded; // and that of its chunks, had they all their full size
    atomic_bool out_of_memory;
    _Atomic uint32_t splits[]; // a bit for each point: whether the longest side that it is the middle of is split
};

// Counter-clockwise. The longest side is from a to b.
typedef struct wedge {
    point a, b, apex;
} wedge;

static point middle_of(wedge w) {
    return (point){(w.a.x + w.b.x) / 2, (w.a.y + w.b.y) / 2};
}

static wedge half_of(wedge w, int which) {
    return which ? (wedge){w.b, w.apex, middle_of(w)} : (wedge){w.apex, w.a, middle_of(w)};
}

static point min_of(wedge w) {
    const point p = {w.a.x < w.b.x ? w.a.x : w.b.x, w.a.y < w.b.y ? w.a.y : w.b.y};
    return (point){p.x < w.apex.x ? p.x : w.apex.x, p.y < w.apex.y ? p.y : w.apex.y};
}

static point max_of(wedge w) {
    const point p = {w.a.x > w.b.x ? w.a.x : w.b.x, w.a.y > w.b.y ? w.a.y : w.b.y};
    return (point){p.x > w.apex.x ? p.x : w.apex.x, p.y > w.apex.y ? p.y : w.apex.y};
}

static bool is_half_a_cell(wedge w) {
    return middle_of(w).x & 1;
}

static bool is_outside(const lv_decimation *t, wedge w) {
    return min_of(w).x >= t->last.x || min_of(w).y >= t->last.y;
}

static point point_of(const lv_decimation *t, int gx, int gy) {
    return (point){2 * (gx - t->region.west), 2 * (gy - t->region.south)};
}

static wedge first_wedge(point corner, int which) {
    const point far = {corner.x + SIDE, corner.y + SIDE};
    return which ? (wedge){corner, far, {corner.x, far.y}} : (wedge){far, corner, {far.x, corner.y}};
}

static size_t bit_of(const lv_decimation *t, point p) {
    return (size_t)p.y * (size_t)(t->padded.x + 1) + (size_t)p.x;
}

static bool is_split(const lv_decimation *t, point p) {
    return t->splits[bit_of(t, p) / WORD_BITS] >> bit_of(t, p) % WORD_BITS & 1;
}

// The triangles on either side are there only if the sides that their apexes halve are split too. Bits are only ever
// set, so threads end with the same ones in any order.
static void split(lv_decimation *t, point p) {
    if (p.x < 0 || p.y < 0 || p.x > t->padded.x || p.y > t->padded.y || is_split(t, p))
        return;
    atomic_fetch_or(&t->splits[bit_of(t, p) / WORD_BITS], 1U << bit_of(t, p) % WORD_BITS);
    const int reach = (p.x | p.y) & -(p.x | p.y);
    point way = {p.y & reach, p.x & reach}; // to an apex
    if (way.x && way.y && reach == SIDE / 2)
        return;
    if (way.x && way.y && !((p.x ^ p.y) & 2 * reach)) // the side runs from south-west to north-east
        way.y = -way.y;
    split(t, (point){p.x + way.x, p.y + way.y});
    split(t, (point){p.x - way.x, p.y - way.y});
}

static void keep_cell(lv_decimation *t, int gx, int gy) {
    const point corner = point_of(t, gx, gy);
    split(t, (point){corner.x + 1, corner.y + 1});
}

typedef struct survey {
    lv_decimation *decimation;
    point corner;
    double samples[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES];
    double middles[LV_CHUNK_CELLS][LV_CHUNK_CELLS];
} survey;

static double height_at(const survey *s, point p) {
    const int i = (p.x - s->corner.x) >> 1, j = (p.y - s->corner.y) >> 1;
    return p.x & 1 ? s->middles[j][i] : s->samples[j][i];
}

static void read_cell(survey *s, lv_region chunk, int i, int j) {
    double z[LV_CORNERS];
    const int gx = chunk.west + i, gy = chunk.south + j;
    bool is_plain = lv_heightfield_cell(s->decimation->heightfield, gx, gy, z);
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        is_plain &= z[corner] == s->samples[j + lv_corner_north(corner)][i + lv_corner_east(corner)];
    s->middles[j][i] = lv_pick_facet(lv_pick_diagonal(gx, gy), z, 0.5, 0.5).z;
    if (!is_plain)
        keep_cell(s->decimation, gx, gy);
}

// Exact, but it stops as soon as it is too much.
static double measure(const survey *s, wedge w) {
    const point u = {w.a.x - w.apex.x, w.a.y - w.apex.y}, v = {w.b.x - w.apex.x, w.b.y - w.apex.y};
    const point min = min_of(w), max = max_of(w);
    const int square = u.x * u.x + u.y * u.y;
    const double z = height_at(s, w.apex);
    const double rise_u = (height_at(s, w.a) - z) / square, rise_v = (height_at(s, w.b) - z) / square;
    double worst = 0;
    for (int y = min.y; y <= max.y && worst <= s->decimation->max_error; y++) {
        for (int x = min.x + (y & 1); x <= max.x; x += 2) {
            const int along_u = (x - w.apex.x) * u.x + (y - w.apex.y) * u.y;
            const int along_v = (x - w.apex.x) * v.x + (y - w.apex.y) * v.y;
            if (along_u >= 0 && along_v >= 0 && along_u + along_v <= square)
                worst = lv_max(worst, fabs(z + rise_u * along_u + rise_v * along_v - height_at(s, (point){x, y})));
        }
    }
    return worst;
}

// Splits it and its parts as they need. If it stays whole, this is a bound on how far it strays.
static double check(survey *s, wedge w) {
    lv_decimation *t = s->decimation;
    if (is_outside(t, w))
        return 0;
    const point middle = middle_of(w);
    double error = is_half_a_cell(w) ? 0 : lv_max(check(s, half_of(w, 0)), check(s, half_of(w, 1)));
    if (max_of(w).x > t->last.x || max_of(w).y > t->last.y)
        split(t, middle);
    if (is_split(t, middle))
        return 0;
    error += fabs(height_at(s, middle) - (height_at(s, w.a) + height_at(s, w.b)) / 2);
    if (error > t->max_error)
        error = measure(s, w);
    if (error > t->max_error)
        split(t, middle);
    return error;
}

static void plan_chunk(void *context, int index) {
    lv_decimation *t = context;
    const lv_region chunk = lv_region_chunk(t->region, index);
    survey *s = malloc(sizeof *s);
    t->out_of_memory |= !s;
    if (!s)
        return;
    s->decimation = t;
    s->corner = point_of(t, chunk.west, chunk.south);
    lv_region_read_chunk(t->heightfield, chunk, s->samples);
    for (int j = 0; j < chunk.north - chunk.south; j++)
        for (int i = 0; i < chunk.east - chunk.west; i++)
            read_cell(s, chunk, i, j);
    for (int which = 0; which < 2; which++)
        check(s, first_wedge(s->corner, which));
    free(s);
}

lv_decimation *lv_decimation_plan(const lv_world *world, lv_region region, double max_error) {
    const int across = lv_region_chunks_across(region), up = lv_region_chunks_up(region);
    const size_t bits = (size_t)(across * SIDE + 1) * (size_t)(up * SIDE + 1);
    lv_decimation *t = calloc(1, sizeof *t + (bits / WORD_BITS + 1) * sizeof *t->splits);
    if (!t)
        return NULL;
    t->heightfield = &lv_world_terrain(world)->heightfield;
    t->region = region;
    t->max_error = max_error;
    t->last = point_of(t, region.east, region.north);
    t->padded = (point){across * SIDE, up * SIDE};
    const lv_contents *contents = lv_world_contents(world);
    for (size_t i = 0; i < contents->cutouts.count; i++) {
        const lv_region cutout = lv_region_part(region, t->heightfield->grid.cell, contents->cutouts.items[i].bounds);
        for (int gy = cutout.south; gy < cutout.north; gy++)
            for (int gx = cutout.west; gx < cutout.east; gx++)
                keep_cell(t, gx, gy);
    }
    lv_parallel_for(across * up, plan_chunk, t);
    if (!t->out_of_memory)
        return t;
    free(t);
    return NULL;
}

void lv_decimation_free(lv_decimation *decimation) {
    free(decimation);
}

static point in_chunk(point p, point corner) {
    return (point){(p.x - corner.x) / 2, (p.y - corner.y) / 2};
}

static void visit_wedge(const lv_decimation *t, point corner, wedge w, const lv_decimation_visitor *visitor) {
    const point middle = middle_of(w);
    if (is_outside(t, w))
        return;
    if (!is_split(t, middle)) {
        visitor->triangle(visitor->context,
                          (point[]){in_chunk(w.a, corner), in_chunk(w.b, corner), in_chunk(w.apex, corner)});
    } else if (!is_half_a_cell(w)) {
        visit_wedge(t, corner, half_of(w, 0), visitor);
        visit_wedge(t, corner, half_of(w, 1), visitor);
    } else if (w.apex.y < middle.y) { // which is so of one of its two halves
        visitor->true_cell(visitor->context, in_chunk(middle, corner));
    }
}

void lv_decimation_visit(const lv_decimation *t, lv_region chunk, const lv_decimation_visitor *visitor) {
    const point corner = point_of(t, chunk.west, chunk.south);
    for (int which = 0; which < 2; which++)
        visit_wedge(t, corner, first_wedge(corner, which), visitor);
}
