#include "world/difference.h"

#include "core/text.h"
#include "math/random.h"
#include "scene/object.h"

// Things and clearings are numbered as one list. Each cut is a clearing too.
static size_t count_of(const lv_furnishings *f) {
    return f->things.count + f->clearings.all.count;
}

static uint64_t key_of(const lv_furnishings *f, size_t index) {
    if (index >= f->things.count)
        return lv_hash_words(0, &f->clearings.all.items[index - f->things.count], sizeof(lv_plot));
    const lv_thing *thing = &f->things.items[index];
    const uint64_t what = lv_hash(lv_hash(lv_hash(thing->model) + thing->room) + thing->kind) +
                          (thing->name ? lv_text_hash(thing->name) : 0);
    return lv_hash_words(lv_hash_words(what, &thing->frame, sizeof thing->frame), &thing->scale, sizeof thing->scale);
}

static lv_rect ground_of(const lv_furnishings *f, size_t index) {
    if (index >= f->things.count)
        return lv_rect_grow(lv_plot_bounds(&f->clearings.all.items[index - f->things.count]), LV_ELBOW_ROOM);
    const lv_vec2 origin = lv_vec3_xy(f->things.items[index].frame.origin);
    return (lv_rect){origin, origin};
}

// The map counts each key: from the middle of its range, since it cannot hold zero.
static bool tally(lv_map *counts, const lv_furnishings *f, int step) {
    for (size_t i = 0; i < count_of(f); i++) {
        const uint64_t key = key_of(f, i);
        const intptr_t count = (intptr_t)lv_map_get(counts, key);
        if (!lv_map_put(counts, key, (void *)((count ? count : INTPTR_MAX / 2) + step)))
            return false;
    }
    return true;
}

static void add_unmatched(const lv_map *counts, const lv_furnishings *f, lv_rect *changed) {
    for (size_t i = 0; i < count_of(f); i++)
        if ((intptr_t)lv_map_get(counts, key_of(f, i)) != INTPTR_MAX / 2)
            *changed = lv_rect_union(*changed, ground_of(f, i));
}

bool lv_furnishings_difference(const lv_furnishings *a, const lv_furnishings *b, lv_rect *changed) {
    lv_map counts = {0};
    const bool ok = tally(&counts, a, 1) && tally(&counts, b, -1);
    if (ok) {
        add_unmatched(&counts, a, changed);
        add_unmatched(&counts, b, changed);
    }
    lv_map_free(&counts, NULL);
    return ok;
}
