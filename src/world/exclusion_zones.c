#include "world/exclusion_zones.h"

#include <stdlib.h>

#define SQUARE 64.0 // metres

enum { MOST_SQUARES = 4 }; // along a side, under which one clearing is filed

typedef struct lv_clearing {
    lv_plot plot;
    struct lv_clearing *next;
} lv_clearing;

static int square_of(double position) {
    return lv_floor(lv_clamp(position / SQUARE, -1e9, 1e9));
}

static uint64_t key_of(int x, int y) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static lv_clearing *link_before(lv_clearings *c, lv_plot plot, lv_clearing *next) {
    return lv_arena_copy(&c->arena, &(lv_clearing){plot, next}, 1, sizeof(lv_clearing));
}

bool lv_clearings_add(lv_clearings *c, lv_plot plot) {
    if (!LV_PUSH(&c->all, plot))
        return false;
    const lv_rect reach = lv_rect_grow(lv_plot_bounds(&plot), LV_WIDEST_MARGIN);
    if (lv_max(reach.max.x - reach.min.x, reach.max.y - reach.min.y) > MOST_SQUARES * SQUARE) {
        c->largest = link_before(c, plot, c->largest);
        return c->largest != NULL;
    }
    for (int y = square_of(reach.min.y); y <= square_of(reach.max.y); y++) {
        for (int x = square_of(reach.min.x); x <= square_of(reach.max.x); x++) {
            lv_clearing *first = link_before(c, plot, lv_map_get(&c->by_square, key_of(x, y)));
            if (!first || !lv_map_put(&c->by_square, key_of(x, y), first))
                return false;
        }
    }
    return true;
}

// With a negative margin, the point must be strictly inside.
static bool any_reaches(const lv_clearing *list, lv_vec2 point, double margin) {
    for (; list; list = list->next) {
        const lv_vec2 p = lv_plot_local(&list->plot, point);
        const lv_rect r = list->plot.rect;
        if (margin < 0 ? p.x > r.min.x && p.x < r.max.x && p.y > r.min.y && p.y < r.max.y
                       : lv_vec2_distance(p, lv_rect_nearest(r, p)) <= margin)
            return true;
    }
    return false;
}

bool lv_clearings_reach(const lv_clearings *c, lv_vec2 point, double margin) {
    return any_reaches(c->largest, point, margin) ||
           (c->by_square.count &&
            any_reaches(lv_map_get(&c->by_square, key_of(square_of(point.x), square_of(point.y))), point, margin));
}

bool lv_clearings_hold(const lv_clearings *c, lv_vec2 point) {
    return lv_clearings_reach(c, point, -1);
}

void lv_clearings_free(lv_clearings *c) {
    lv_map_free(&c->by_square, NULL);
    lv_arena_free(&c->arena);
    free(c->all.items);
    *c = (lv_clearings){0};
}
