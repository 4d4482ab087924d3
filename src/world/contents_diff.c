// Finding where two versions of a world's contents differ.
#include "world/contents.h"

#include "core/hash.h"
#include "core/text.h"

// Things and clearings are numbered as one list. Each cut is a clearing too.
static size_t count_of(const lv_contents *f) {
    return f->instances.count + f->zones.all.count;
}

static uint64_t key_of(const lv_contents *f, size_t index) {
    if (index >= f->instances.count)
        return lv_hash_words(0, &f->zones.all.items[index - f->instances.count], sizeof(lv_oriented_rect));
    const lv_instance *instance = &f->instances.items[index];
    const uint64_t what =
        lv_hash(lv_hash(lv_hash(lv_hash(instance->id) + instance->model) + instance->room) + instance->kind) +
        (instance->name ? lv_text_hash(instance->name) : 0);
    return lv_hash_words(lv_hash_words(what, &instance->transform, sizeof instance->transform), &instance->scale,
                         sizeof instance->scale);
}

static lv_rect ground_of(const lv_contents *f, size_t index) {
    if (index >= f->instances.count)
        return lv_rect_grow(lv_oriented_rect_bounds(&f->zones.all.items[index - f->instances.count]),
                            LV_EXCLUSION_MARGIN);
    const lv_vec2 origin = lv_vec3_xy(f->instances.items[index].transform.origin);
    return (lv_rect){origin, origin};
}

// The map counts each key: from the middle of its range, since it cannot hold zero.
static bool count_up(lv_hashmap *counts, const lv_contents *f, int step) {
    for (size_t i = 0; i < count_of(f); i++) {
        const uint64_t key = key_of(f, i);
        const intptr_t count = (intptr_t)lv_hashmap_get(counts, key);
        if (!lv_hashmap_put(counts, key, (void *)((count ? count : INTPTR_MAX / 2) + step)))
            return false;
    }
    return true;
}

static void add_unmatched(const lv_hashmap *counts, const lv_contents *f, lv_rect *changed) {
    for (size_t i = 0; i < count_of(f); i++)
        if ((intptr_t)lv_hashmap_get(counts, key_of(f, i)) != INTPTR_MAX / 2)
            *changed = lv_rect_union(*changed, ground_of(f, i));
}

bool lv_contents_diff(const lv_contents *a, const lv_contents *b, lv_rect *changed) {
    lv_hashmap counts = {0};
    const bool ok = count_up(&counts, a, 1) && count_up(&counts, b, -1);
    if (ok) {
        add_unmatched(&counts, a, changed);
        add_unmatched(&counts, b, changed);
    }
    lv_hashmap_free(&counts, NULL);
    return ok;
}
