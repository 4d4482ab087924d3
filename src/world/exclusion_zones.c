#include "world/exclusion_zones.h"

#include <stdlib.h>

#define CELL_SIZE 64.0 // metres

enum { MAX_CELLS = 4 }; // a zone that is wider than this many cells goes in the `oversized` list

typedef struct lv_exclusion_zone {
    lv_oriented_rect shape;
    struct lv_exclusion_zone *next;
} lv_exclusion_zone;

static int cell_of(double position) {
    return lv_floor(lv_clamp(position / CELL_SIZE, -1e9, 1e9));
}

static uint64_t key_of(int x, int y) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static lv_exclusion_zone *prepend(lv_exclusion_zones *zones, lv_oriented_rect rect, lv_exclusion_zone *next) {
    return lv_arena_copy(&zones->arena, &(lv_exclusion_zone){rect, next}, 1, sizeof(lv_exclusion_zone));
}

bool lv_exclusion_zones_add(lv_exclusion_zones *zones, lv_oriented_rect rect) {
    if (!LV_PUSH(&zones->all, rect))
        return false;
    const lv_rect padded = lv_rect_grow(lv_oriented_rect_bounds(&rect), LV_MAX_EXCLUSION_MARGIN);
    if (lv_max(padded.max.x - padded.min.x, padded.max.y - padded.min.y) > MAX_CELLS * CELL_SIZE) {
        zones->oversized = prepend(zones, rect, zones->oversized);
        return zones->oversized != NULL;
    }
    for (int y = cell_of(padded.min.y); y <= cell_of(padded.max.y); y++) {
        for (int x = cell_of(padded.min.x); x <= cell_of(padded.max.x); x++) {
            lv_exclusion_zone *first = prepend(zones, rect, lv_hashmap_get(&zones->by_cell, key_of(x, y)));
            if (!first || !lv_hashmap_put(&zones->by_cell, key_of(x, y), first))
                return false;
        }
    }
    return true;
}

// With a negative margin, the point must be strictly inside.
static bool any_within(const lv_exclusion_zone *list, lv_vec2 point, double margin) {
    for (; list; list = list->next) {
        const lv_vec2 p = lv_oriented_rect_local(&list->shape, point);
        const lv_rect r = list->shape.rect;
        if (margin < 0 ? p.x > r.min.x && p.x < r.max.x && p.y > r.min.y && p.y < r.max.y
                       : lv_vec2_distance(p, lv_rect_nearest(r, p)) <= margin)
            return true;
    }
    return false;
}

bool lv_exclusion_zones_near(const lv_exclusion_zones *zones, lv_vec2 point, double margin) {
    return any_within(zones->oversized, point, margin) ||
           (zones->by_cell.count &&
            any_within(lv_hashmap_get(&zones->by_cell, key_of(cell_of(point.x), cell_of(point.y))), point, margin));
}

bool lv_exclusion_zones_contain(const lv_exclusion_zones *zones, lv_vec2 point) {
    return lv_exclusion_zones_near(zones, point, -1);
}

void lv_exclusion_zones_free(lv_exclusion_zones *zones) {
    lv_hashmap_free(&zones->by_cell, NULL);
    lv_arena_free(&zones->arena);
    free(zones->all.items);
    *zones = (lv_exclusion_zones){0};
}
