// Finding where two versions of a world's contents differ, by comparing them as multisets of hashes.
#include "world/contents_private.h"

#include "core/hash.h"
#include "core/text.h"

// An item is an instance, an exclusion zone or a part of a road, numbered as one list. Every cutout is also a zone.
static size_t first_road(const lv_contents *contents) {
    return contents->instances.count + contents->zones.all.count;
}

static size_t item_count(const lv_contents *contents) {
    return first_road(contents) + contents->roads.all.count;
}

static uint64_t hash_road(const lv_marking *road) {
    const lv_ring ring = *road->shape.rings;
    return lv_hash_words(lv_hash_words(0, &road->width, sizeof road->width), road->shape.points + ring.first,
                         ring.count * sizeof(lv_vec2));
}

static uint64_t item_hash(const lv_contents *contents, size_t index) {
    if (index >= first_road(contents))
        return hash_road(&contents->roads.all.items[index - first_road(contents)]);
    if (index >= contents->instances.count)
        return lv_hash_words(0, &contents->zones.all.items[index - contents->instances.count],
                             sizeof(lv_oriented_rect));
    const lv_instance *instance = &contents->instances.items[index];
    const uint64_t identity =
        lv_hash(lv_hash(lv_hash(lv_hash(instance->id) + instance->model) + instance->room) + instance->kind) +
        (instance->name ? lv_text_hash(instance->name) : 0);
    return lv_hash_words(lv_hash_words(identity, &instance->transform, sizeof instance->transform), &instance->scale,
                         sizeof instance->scale);
}

static lv_rect item_area(const lv_contents *contents, size_t index) {
    if (index >= first_road(contents))
        return lv_rect_grow(contents->roads.all.items[index - first_road(contents)].bounds, LV_ROAD_CLEARANCE);
    if (index >= contents->instances.count)
        return lv_zone_reach(&contents->zones.all.items[index - contents->instances.count]);
    const lv_vec2 origin = lv_vec3_xy(contents->instances.items[index].transform.origin);
    return (lv_rect){origin, origin};
}

// Adds `step` to the count of each item. Counts start from INTPTR_MAX / 2, because a hash map cannot store zero.
static bool add_counts(lv_hashmap *counts, const lv_contents *contents, int step) {
    for (size_t i = 0; i < item_count(contents); i++) {
        const uint64_t key = item_hash(contents, i);
        const intptr_t count = (intptr_t)lv_hashmap_get(counts, key);
        if (!lv_hashmap_put(counts, key, (void *)((count ? count : INTPTR_MAX / 2) + step)))
            return false;
    }
    return true;
}

static void add_unmatched(const lv_hashmap *counts, const lv_contents *contents, lv_world_change *change) {
    for (size_t i = 0; i < item_count(contents); i++) {
        if ((intptr_t)lv_hashmap_get(counts, item_hash(contents, i)) != INTPTR_MAX / 2) {
            lv_rect_set_add(&change->instances, item_area(contents, i));
            change->has_markings |= i >= first_road(contents);
        }
    }
}

bool lv_contents_diff(const lv_contents *a, const lv_contents *b, lv_world_change *change) {
    lv_hashmap counts = {0};
    const bool ok = add_counts(&counts, a, 1) && add_counts(&counts, b, -1);
    if (ok) {
        add_unmatched(&counts, a, change);
        add_unmatched(&counts, b, change);
    }
    lv_hashmap_free(&counts, NULL);
    return ok;
}
