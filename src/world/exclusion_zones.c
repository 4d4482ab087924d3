#include "world/exclusion_zones.h"

#include <stdlib.h>

#define SQUARE 64.0 // metres

enum { MAX_SQUARES = 4 }; // along a side, under which one clearing is filed

typedef struct lv_exclusion_zone {
    lv_oriented_rect shape;
    struct lv_exclusion_zone *next;
} lv_exclusion_zone;

static int square_of(double position) {
    return lv_floor(lv_clamp(position / SQUARE, -1e9, 1e9));
}

static uint64_t key_of(int x, int y) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static lv_exclusion_zone *link_before(lv_exclusion_zones *c, lv_oriented_rect rect, lv_exclusion_zone *next) {
    return lv_arena_copy(&c->arena, &(lv_exclusion_zone){rect, next}, 1, sizeof(lv_exclusion_zone));
}

bool lv_exclusion_zones_add(lv_exclusion_zones *c, lv_oriented_rect rect) {
    if (!LV_PUSH(&c->all, rect))
        return false;
    const lv_rect reach = lv_rect_grow(lv_oriented_rect_bounds(&rect), LV_MAX_EXCLUSION_MARGIN);
    if (lv_max(reach.max.x - reach.min.x, reach.max.y - reach.min.y) > MAX_SQUARES * SQUARE) {
        c->largest = link_before(c, rect, c->largest);
        return c->largest != NULL;
    }
    for (int y = square_of(reach.min.y); y <= square_of(reach.max.y); y++) {
        for (int x = square_of(reach.min.x); x <= square_of(reach.max.x); x++) {
            lv_exclusion_zone *first = link_before(c, rect, lv_hashmap_get(&c->by_square, key_of(x, y)));
            if (!first || !lv_hashmap_put(&c->by_square, key_of(x, y), first))
                return false;
        }
    }
    return true;
}

// With a negative margin, the point must be strictly inside.
static bool any_reaches(const lv_exclusion_zone *list, lv_vec2 point, double margin) {
    for (; list; list = list->next) {
        const lv_vec2 p = lv_oriented_rect_local(&list->shape, point);
        const lv_rect r = list->shape.rect;
        if (margin < 0 ? p.x > r.min.x && p.x < r.max.x && p.y > r.min.y && p.y < r.max.y
                       : lv_vec2_distance(p, lv_rect_nearest(r, p)) <= margin)
            return true;
    }
    return false;
}

bool lv_exclusion_zones_near(const lv_exclusion_zones *c, lv_vec2 point, double margin) {
    return any_reaches(c->largest, point, margin) ||
           (c->by_square.count &&
            any_reaches(lv_hashmap_get(&c->by_square, key_of(square_of(point.x), square_of(point.y))), point, margin));
}

bool lv_exclusion_zones_contain(const lv_exclusion_zones *c, lv_vec2 point) {
    return lv_exclusion_zones_near(c, point, -1);
}

void lv_exclusion_zones_free(lv_exclusion_zones *c) {
    lv_hashmap_free(&c->by_square, NULL);
    lv_arena_free(&c->arena);
    free(c->all.items);
    *c = (lv_exclusion_zones){0};
}
