#include "scene/object_list.h"

#include <stdlib.h>
#include <string.h>

// What two things must share to count as one, from the surest to the least sure.
static const unsigned LIKENESSES[] = {
    LV_ALL_TRAITS,
    LV_TRAIT_MODEL | LV_TRAIT_NAME | LV_TRAIT_POSITION,
    LV_TRAIT_MODEL | LV_TRAIT_POSITION,
    LV_TRAIT_MODEL | LV_TRAIT_NAME | LV_TRAIT_HEADING | LV_TRAIT_SCALE,
    LV_TRAIT_MODEL | LV_TRAIT_NAME,
    LV_TRAIT_POSITION,
    LV_TRAIT_NAME,
};

lv_scene_thing *lv_roster_find(const lv_roster *roster, size_t id) {
    for (size_t i = 0; id && i < roster->count; i++)
        if (roster->items[i].number == id)
            return &roster->items[i];
    return NULL;
}

bool lv_roster_is_same(const lv_roster *a, const lv_roster *b) {
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count; i++)
        is_same = a->items[i].kind == b->items[i].kind && !lv_thing_differences(&a->items[i], &b->items[i]);
    return is_same;
}

bool lv_roster_copy(const lv_roster *roster, lv_roster *copy) {
    bool ok = LV_RESERVE(copy, roster->count + 1);
    for (size_t i = 0; ok && i < roster->count; i++)
        ok = LV_PUSH(copy, roster->items[i]);
    return ok;
}

bool lv_roster_insert(lv_roster *roster, size_t index, lv_scene_thing thing) {
    if (!LV_RESERVE(roster, 1))
        return false;
    index = index < roster->count ? index : roster->count;
    while (index && roster->items[index - 1].kind > thing.kind)
        index--;
    while (index < roster->count && roster->items[index].kind < thing.kind)
        index++;
    memmove(&roster->items[index + 1], &roster->items[index], (roster->count++ - index) * sizeof thing);
    roster->items[index] = thing;
    return true;
}

bool lv_roster_file(const lv_roster *roster, lv_map *by_id) {
    bool ok = true;
    for (size_t i = 0; ok && i < roster->count; i++)
        ok = lv_map_put(by_id, roster->items[i].number, &roster->items[i]);
    return ok;
}

// A known thing, in a queue of those that are alike.
typedef struct candidate {
    bool is_taken, is_moved; // the second by us
    struct candidate *next;
} candidate;

// With neither a name nor its position, a thing is known only by all the rest together.
static bool is_telling(unsigned traits, const lv_scene_thing *thing, const candidate *c) {
    return traits & LV_TRAIT_POSITION || thing->name || (traits & LV_TRAIT_HEADING && !c->is_moved);
}

// Gives ids to things that have none yet. Among those that are alike it goes by their order.
static bool recognise(const lv_roster *known, candidate *candidates, unsigned traits, lv_roster *roster) {
    lv_map queues = {0};
    bool ok = true;
    for (size_t i = known->count; ok && i--;) {
        if (candidates[i].is_taken || !is_telling(traits, &known->items[i], &candidates[i]))
            continue;
        const uint64_t key = lv_thing_hash(&known->items[i], traits);
        candidates[i].next = lv_map_get(&queues, key);
        ok = lv_map_put(&queues, key, &candidates[i]);
    }
    for (size_t i = 0; ok && queues.count && i < roster->count; i++) {
        const uint64_t key = lv_thing_hash(&roster->items[i], traits);
        candidate *first = roster->items[i].number ? NULL : lv_map_get(&queues, key);
        if (!first)
            continue;
        first->is_taken = true;
        roster->items[i].number = known->items[first - candidates].number;
        lv_map_remove(&queues, key);
        ok = !first->next || lv_map_put(&queues, key, first->next);
    }
    lv_map_free(&queues, NULL);
    return ok;
}

bool lv_roster_read(lv_registry *registry, const lv_scene *scene, const lv_roster *known, const lv_roster *ours,
                    lv_roster *roster) {
    candidate *candidates = calloc(known->count + 1, sizeof *candidates);
    lv_map in_ours = {0};
    bool ok = candidates && lv_roster_copy(&scene->things, roster) && lv_roster_file(ours, &in_ours);
    for (size_t i = 0; ok && i < known->count; i++) {
        const lv_scene_thing *own = lv_map_get(&in_ours, known->items[i].number);
        candidates[i].is_moved = own && lv_thing_differences(own, &known->items[i]) & LV_TRAIT_POSITION;
    }
    lv_map_free(&in_ours, NULL);
    for (size_t i = 0; ok && i < roster->count; i++) {
        roster->items[i].number = 0;
        ok = lv_thing_store_keep(&registry->store, &roster->items[i]);
    }
    for (size_t i = 0; ok && i < LV_COUNT(LIKENESSES); i++)
        ok = recognise(known, candidates, LIKENESSES[i], roster);
    for (size_t i = 0; ok && i < roster->count; i++)
        if (!roster->items[i].number)
            roster->items[i].number = ++registry->last_id;
    free(candidates);
    return ok;
}

static bool take_theirs(const lv_map *base, const lv_map *ours, const lv_roster *theirs, lv_roster *merged) {
    bool ok = true;
    for (size_t i = 0; ok && i < theirs->count; i++) {
        lv_scene_thing thing = theirs->items[i];
        const lv_scene_thing *was = lv_map_get(base, thing.number), *own = lv_map_get(ours, thing.number);
        if (was && own)
            lv_thing_take_traits(&thing, own, lv_thing_differences(was, own));
        if (!was || own || lv_thing_differences(was, &thing))
            ok = LV_PUSH(merged, thing);
    }
    return ok;
}

// Each goes after the nearest before it that is there.
static bool add_ours(const lv_map *base, const lv_roster *ours, const lv_map *theirs, lv_roster *merged) {
    size_t previous = 0;
    for (size_t i = 0; i < ours->count; i++) {
        const lv_scene_thing *own = &ours->items[i], *was = lv_map_get(base, own->number);
        if (!lv_map_get(theirs, own->number)) {
            if (was && !lv_thing_differences(was, own))
                continue;
            const lv_scene_thing *before = lv_roster_find(merged, previous);
            if (!lv_roster_insert(merged, before ? (size_t)(before - merged->items) + 1 : 0, *own))
                return false;
        }
        previous = own->number;
    }
    return true;
}

bool lv_roster_merge(const lv_roster *base, const lv_roster *ours, const lv_roster *theirs, lv_roster *merged) {
    lv_map in_base = {0}, in_ours = {0}, in_theirs = {0};
    const bool ok = lv_roster_file(base, &in_base) && lv_roster_file(ours, &in_ours) &&
                    lv_roster_file(theirs, &in_theirs) && take_theirs(&in_base, &in_ours, theirs, merged) &&
                    add_ours(&in_base, ours, &in_theirs, merged);
    lv_map_free(&in_base, NULL);
    lv_map_free(&in_ours, NULL);
    lv_map_free(&in_theirs, NULL);
    return ok;
}
