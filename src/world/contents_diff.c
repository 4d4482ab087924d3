// Finding where two versions of a world's contents differ, by comparing them as multisets of hashes.
#include "world/contents.h"

#include "core/hash.h"
#include "core/text.h"

// An item is an instance or an exclusion zone, numbered as one list. Every cutout is also an exclusion zone.
static size_t item_count(const lv_contents *contents) {
    return contents->instances.count + contents->zones.all.count;
}

static uint64_t item_hash(const lv_contents *contents, size_t index) {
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
    if (index >= contents->instances.count)
        return lv_rect_grow(lv_oriented_rect_bounds(&contents->zones.all.items[index - contents->instances.count]),
                            LV_EXCLUSION_MARGIN);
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

static void add_unmatched(const lv_hashmap *counts, const lv_contents *contents, lv_rect *changed) {
    for (size_t i = 0; i < item_count(contents); i++)
        if ((intptr_t)lv_hashmap_get(counts, item_hash(contents, i)) != INTPTR_MAX / 2)
            *changed = lv_rect_union(*changed, item_area(contents, i));
}

bool lv_contents_diff(const lv_contents *a, const lv_contents *b, lv_rect *changed) {
    lv_hashmap counts = {0};
    const bool ok = add_counts(&counts, a, 1) && add_counts(&counts, b, -1);
    if (ok) {
        add_unmatched(&counts, a, changed);
        add_unmatched(&counts, b, changed);
    }
    lv_hashmap_free(&counts, NULL);
    return ok;
}
