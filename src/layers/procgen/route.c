// Routes one road by A* search over a grid of nodes.
#include "layers/procgen/settlement.h"

#include <stdlib.h>

#include "math/noise.h"

// Nodes along a side of the grid: the default number, and the maximum that is used to keep them close together.
enum { DEFAULT_ACROSS = 200, MAX_ACROSS = 320 };

// Metres.
#define MIN_STEP 12.0
#define PREFERRED_STEP 16.0
#define MIN_DETOUR 3100.0 // how far outside the bounds of its two ends a road may go

#define EASY_GRADE 0.09    // a slope at which a metre of road costs twice as much
#define WANDER_LENGTH 90.0 // metres: the wavelength of the cost noise that makes a road on flat terrain wind

typedef struct node {
    double z;         // NaN where no road can go
    double unit_cost; // cost of a level metre here
    double cost;      // of the best path found from the goal
    int next;         // the next node on that path, or -1
    bool is_initialised;
} node;

typedef struct heap_entry {
    double estimate;
    int node;
} heap_entry;

typedef struct router {
    const lv_settlement *settlement;
    lv_vec2 corner;
    double step;
    int cols, rows;
    node *nodes;
    LV_ARRAY(heap_entry) heap; // a binary min-heap by estimate
} router;

static lv_vec2 position_of(const router *r, int index) {
    const int col = index % r->cols, row = index / r->cols;
    return (lv_vec2){r->corner.x + col * r->step, r->corner.y + row * r->step};
}

static int nearest_node(const router *r, lv_vec2 p) {
    return lv_clamp_int((int)((p.y - r->corner.y) / r->step + 0.5), 0, r->rows - 1) * r->cols +
           lv_clamp_int((int)((p.x - r->corner.x) / r->step + 0.5), 0, r->cols - 1);
}

// Most of the grid is never reached, so each node is initialised on first use.
static node *node_at(const router *r, int index) {
    node *n = &r->nodes[index];
    if (!n->is_initialised) {
        const lv_vec2 p = position_of(r, index);
        const double unit_cost =
            2 + lv_noise(r->settlement->options.seed + 7, p.x / WANDER_LENGTH, p.y / WANDER_LENGTH);
        *n = (node){.z = lv_settlement_dry_height(r->settlement, p),
                    .unit_cost = unit_cost,
                    .cost = INFINITY,
                    .next = -1,
                    .is_initialised = true};
    }
    return n;
}

static bool heap_push(router *r, heap_entry added) {
    if (!LV_RESERVE(&r->heap, 1))
        return false;
    size_t at = r->heap.count++;
    for (; at && r->heap.items[(at - 1) / 2].estimate > added.estimate; at = (at - 1) / 2)
        r->heap.items[at] = r->heap.items[(at - 1) / 2];
    r->heap.items[at] = added;
    return true;
}

static heap_entry heap_pop(router *r) {
    heap_entry *items = r->heap.items;
    const heap_entry min = items[0], moved = items[--r->heap.count];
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

// Every unit cost is at least 1, so the straight distance is an admissible heuristic.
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
        const double length = r->step * sqrt(dx * dx + dy * dy), steepness = (there->z - here.z) / length / EASY_GRADE;
        const double cost = here.cost + length * there->unit_cost * (1 + steepness * steepness);
        if (cost < there->cost) {
            there->cost = cost;
            there->next = from;
            if (!heap_push(r, (heap_entry){estimate_of(r, index, target), index}))
                return false;
        }
    }
    return true;
}

// Searches from the goal to the start, so that the path can be read off forwards.
static bool search(router *r, lv_vec2 from, lv_vec2 to, lv_road *road) {
    const int start = nearest_node(r, from), goal = nearest_node(r, to);
    node_at(r, goal)->cost = 0;
    bool ok = heap_push(r, (heap_entry){0, goal});
    while (ok && r->heap.count && r->heap.items[0].node != start) {
        const heap_entry best = heap_pop(r);
        if (best.estimate <= estimate_of(r, best.node, start)) // otherwise the entry is stale
            ok = relax_neighbours(r, best.node, start);
    }
    if (!ok || isinf(node_at(r, start)->cost))
        return ok;
    ok = LV_PUSH(&road->points, from);
    for (int at = r->nodes[start].next; ok && at >= 0 && at != goal; at = r->nodes[at].next)
        ok = LV_PUSH(&road->points, position_of(r, at));
    return ok && LV_PUSH(&road->points, to);
}

bool lv_route_find(const lv_settlement *settlement, lv_vec2 from, lv_vec2 to, lv_road *road) {
    const lv_rect ends = lv_rect_between(from, to);
    const double detour = lv_max(MIN_DETOUR, lv_vec2_distance(from, to) / 4);
    const lv_rect range = lv_rect_intersection(lv_rect_grow(ends, detour), lv_grid_rect(&settlement->heightfield.grid));
    const lv_vec2 size = lv_vec2_sub(range.max, range.min);
    const double side = lv_max(size.x, size.y);
    const double step = lv_max(lv_clamp(side / DEFAULT_ACROSS, MIN_STEP, PREFERRED_STEP), side / MAX_ACROSS);
    router r = {.settlement = settlement,
                .corner = range.min,
                .step = step,
                .cols = (int)(size.x / step) + 1,
                .rows = (int)(size.y / step) + 1};
    r.nodes = calloc((size_t)r.cols * (size_t)r.rows, sizeof *r.nodes);
    const bool ok = r.nodes && search(&r, from, to, road);
    free(r.nodes);
    free(r.heap.items);
    return ok;
}
