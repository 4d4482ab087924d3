#include "layers/procgen/settlement.h"

#include <stdlib.h>

#include "math/noise.h"

// Nodes along a side of the lattice: the usual number, and as many as may be spent on keeping them close.
enum { DEFAULT_ACROSS = 200, MAX_ACROSS = 320 };

// Metres.
#define MIN_STEP 12.0
#define GOOD_STEP 16.0
#define MIN_DETOUR 3100.0 // by which a road may stray from its two ends

#define EASY_GRADE 0.09    // a slope at which a metre of road costs twice as much
#define WANDER_LENGTH 90.0 // metres: the size of the random costs that keep a road on flat land from running straight

typedef struct node {
    double z;    // NaN where no road can go
    double toll; // cost of a level metre here
    double cost; // of the best way found from the goal
    int next;    // on that way, or -1
    bool is_known;
} node;

typedef struct entry {
    double estimate;
    int node;
} entry;

typedef struct router {
    const lv_settlement *s;
    lv_vec2 corner;
    double step;
    int cols, rows;
    node *nodes;
    LV_ARRAY(entry) heap; // least estimate first
} router;

static lv_vec2 position_of(const router *r, int index) {
    const int col = index % r->cols, row = index / r->cols;
    return (lv_vec2){r->corner.x + col * r->step, r->corner.y + row * r->step};
}

static int nearest_node(const router *r, lv_vec2 p) {
    return lv_clamp_int((int)((p.y - r->corner.y) / r->step + 0.5), 0, r->rows - 1) * r->cols +
           lv_clamp_int((int)((p.x - r->corner.x) / r->step + 0.5), 0, r->cols - 1);
}

// Most of the lattice is never reached, so a node is looked at only when it first is.
static node *node_at(const router *r, int index) {
    node *n = &r->nodes[index];
    if (!n->is_known) {
        const lv_vec2 p = position_of(r, index);
        const double toll = 2 + lv_noise(r->s->options.seed + 7, p.x / WANDER_LENGTH, p.y / WANDER_LENGTH);
        *n = (node){lv_settlement_dry_height(r->s, p), toll, INFINITY, -1, true};
    }
    return n;
}

static bool heap_push(router *r, entry added) {
    if (!LV_RESERVE(&r->heap, 1))
        return false;
    size_t at = r->heap.count++;
    for (; at && r->heap.items[(at - 1) / 2].estimate > added.estimate; at = (at - 1) / 2)
        r->heap.items[at] = r->heap.items[(at - 1) / 2];
    r->heap.items[at] = added;
    return true;
}

static entry heap_pop(router *r) {
    entry *items = r->heap.items;
    const entry min = items[0], moved = items[--r->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < r->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < r->heap.count && items[child + 1].estimate < items[child].estimate;
        if (items[child].estimate >= moved.estimate)
            break;
        items[at] = items[child];
    }
    items[at] = moved;
    return min;
}

// Every toll is at least 1, so the straight distance never overestimates.
static double estimate_of(const router *r, int index, int target) {
    return r->nodes[index].cost + lv_vec2_distance(position_of(r, index), position_of(r, target));
}

// Neighbours are a king's or a knight's move away, which gives sixteen directions.
static bool relax_neighbours(router *r, int from, int target) {
    const node here = r->nodes[from];
    for (int move = 0; move < 25; move++) {
        const int dx = move % 5 - 2, dy = move / 5 - 2, col = from % r->cols + dx, row = from / r->cols + dy;
        if ((dx % 2 == 0 && dy % 2 == 0) || col < 0 || row < 0 || col >= r->cols || row >= r->rows)
            continue;
        const int index = row * r->cols + col;
        node *there = node_at(r, index);
        const double length = r->step * sqrt(dx * dx + dy * dy), effort = (there->z - here.z) / length / EASY_GRADE;
        const double cost = here.cost + length * there->toll * (1 + effort * effort);
        if (cost < there->cost) {
            there->cost = cost;
            there->next = from;
            if (!heap_push(r, (entry){estimate_of(r, index, target), index}))
                return false;
        }
    }
    return true;
}

// A*, run backwards so that the way can be read off forwards.
static bool search(router *r, lv_vec2 from, lv_vec2 to, lv_road *road) {
    const int start = nearest_node(r, from), goal = nearest_node(r, to);
    node_at(r, goal)->cost = 0;
    bool ok = heap_push(r, (entry){0, goal});
    while (ok && r->heap.count && r->heap.items[0].node != start) {
        const entry best = heap_pop(r);
        if (best.estimate <= estimate_of(r, best.node, start)) // else a better way to it has been found since
            ok = relax_neighbours(r, best.node, start);
    }
    if (!ok || isinf(node_at(r, start)->cost))
        return ok;
    ok = LV_PUSH(&road->points, from);
    for (int at = r->nodes[start].next; ok && at >= 0 && at != goal; at = r->nodes[at].next)
        ok = LV_PUSH(&road->points, position_of(r, at));
    return ok && LV_PUSH(&road->points, to);
}

bool lv_route_find(const lv_settlement *s, lv_vec2 from, lv_vec2 to, lv_road *road) {
    const lv_rect ends = lv_rect_between(from, to);
    const double detour = lv_max(MIN_DETOUR, lv_vec2_distance(from, to) / 4);
    const lv_rect range = lv_rect_intersection(lv_rect_grow(ends, detour), lv_grid_rect(&s->heightfield.grid));
    const lv_vec2 size = lv_vec2_sub(range.max, range.min);
    const double side = lv_max(size.x, size.y);
    const double step = lv_max(lv_clamp(side / DEFAULT_ACROSS, MIN_STEP, GOOD_STEP), side / MAX_ACROSS);
    router r = {s, range.min, step, (int)(size.x / step) + 1, (int)(size.y / step) + 1};
    r.nodes = calloc((size_t)r.cols * (size_t)r.rows, sizeof *r.nodes);
    const bool ok = r.nodes && search(&r, from, to, road);
    free(r.nodes);
    free(r.heap.items);
    return ok;
}
