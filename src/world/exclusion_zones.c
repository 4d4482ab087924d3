#include "world/exclusion_zones.h"

#include <stdlib.h>

#define CELL_SIZE 64.0 // metres

enum { MAX_CELLS = 4 }; // a zone that is wider than this many cells goes in the `oversized` list

typedef struct lv_exclusion_zone {
    size_t index; // the zone may have moved away since
    struct lv_exclusion_zone *next;
} lv_exclusion_zone;

static int cell_of(double position) {
    return lv_floor(lv_clamp(position / CELL_SIZE, -1e9, 1e9));
}

static uint64_t key_of(int x, int y) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

// Returns the list with the zone in it. NULL when memory ran out.
static lv_exclusion_zone *with_zone(lv_exclusion_zones *zones, size_t index, bool is_new, lv_exclusion_zone *list) {
    for (const lv_exclusion_zone *zone = list; zone && !is_new; zone = zone->next)
        if (zone->index == index)
            return list;
    return lv_arena_copy(&zones->arena, &(lv_exclusion_zone){index, list}, 1, sizeof(lv_exclusion_zone));
}

static bool link_zone(lv_exclusion_zones *zones, size_t index, bool is_new, lv_oriented_rect rect) {
    const lv_rect padded = lv_rect_grow(lv_oriented_rect_bounds(&rect), LV_MAX_EXCLUSION_MARGIN);
    if (lv_max(padded.max.x - padded.min.x, padded.max.y - padded.min.y) > MAX_CELLS * CELL_SIZE) {
        lv_exclusion_zone *first = with_zone(zones, index, is_new, zones->oversized);
        zones->oversized = first ? first : zones->oversized;
        return first != NULL;
    }
    for (int y = cell_of(padded.min.y); y <= cell_of(padded.max.y); y++) {
        for (int x = cell_of(padded.min.x); x <= cell_of(padded.max.x); x++) {
            lv_exclusion_zone *first = with_zone(zones, index, is_new, lv_hashmap_get(&zones->by_cell, key_of(x, y)));
            if (!first || !lv_hashmap_put(&zones->by_cell, key_of(x, y), first))
                return false;
        }
    }
    return true;
}

bool lv_exclusion_zones_add(lv_exclusion_zones *zones, lv_oriented_rect rect) {
    return LV_PUSH(&zones->all, rect) && link_zone(zones, zones->all.count - 1, true, rect);
}

bool lv_exclusion_zones_reserve(lv_exclusion_zones *zones, size_t index, lv_oriented_rect rect) {
    return link_zone(zones, index, false, rect);
}

static bool is_inside(const lv_oriented_rect *shape, lv_vec2 point) {
    const lv_vec2 p = lv_oriented_rect_local(shape, point);
    return p.x > shape->rect.min.x && p.x < shape->rect.max.x && p.y > shape->rect.min.y && p.y < shape->rect.max.y;
}

// With a negative margin, the point must be strictly inside.
static bool any_within(const lv_exclusion_zones *zones, const lv_exclusion_zone *list, lv_vec2 point, double margin) {
    for (; list; list = list->next) {
        const lv_oriented_rect *shape = &zones->all.items[list->index];
        if (margin >= 0 ? lv_oriented_rect_distance(shape, point) <= margin : is_inside(shape, point))
            return true;
    }
    return false;
}

bool lv_exclusion_zones_near(const lv_exclusion_zones *zones, lv_vec2 point, double margin) {
    return any_within(zones, zones->oversized, point, margin) ||
           (zones->by_cell.count &&
            any_within(zones, lv_hashmap_get(&zones->by_cell, key_of(cell_of(point.x), cell_of(point.y))), point,
                       margin));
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
