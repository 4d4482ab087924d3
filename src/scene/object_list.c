#include "scene/object_list.h"

#include <stdlib.h>
#include <string.h>

// The fields that two objects must share to be matched, from the most reliable test to the least.
static const unsigned MATCH_MASKS[] = {
    LV_ALL_OBJECT_FIELDS,
    LV_OBJECT_MODEL | LV_OBJECT_NAME | LV_OBJECT_POSITION,
    LV_OBJECT_MODEL | LV_OBJECT_POSITION,
    LV_OBJECT_MODEL | LV_OBJECT_NAME | LV_OBJECT_HEADING | LV_OBJECT_SCALE,
    LV_OBJECT_MODEL | LV_OBJECT_NAME,
    LV_OBJECT_POSITION,
    LV_OBJECT_NAME,
};

lv_scene_object *lv_object_list_find(const lv_object_list *list, size_t id) {
    for (size_t i = 0; id && i < list->count; i++)
        if (list->items[i].id == id)
            return &list->items[i];
    return NULL;
}

bool lv_object_list_is_same(const lv_object_list *a, const lv_object_list *b) {
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count; i++)
        is_same = a->items[i].kind == b->items[i].kind && !lv_scene_object_differences(&a->items[i], &b->items[i]);
    return is_same;
}

bool lv_object_list_copy(const lv_object_list *list, lv_object_list *copy) {
    bool ok = LV_RESERVE(copy, list->count + 1);
    for (size_t i = 0; ok && i < list->count; i++)
        ok = LV_PUSH(copy, list->items[i]);
    return ok;
}

bool lv_object_list_insert(lv_object_list *list, size_t index, lv_scene_object object) {
    if (!LV_RESERVE(list, 1))
        return false;
    index = index < list->count ? index : list->count;
    while (index && lv_scene_list_rank(list->items[index - 1].kind) > lv_scene_list_rank(object.kind))
        index--;
    while (index < list->count && lv_scene_list_rank(list->items[index].kind) < lv_scene_list_rank(object.kind))
        index++;
    memmove(&list->items[index + 1], &list->items[index], (list->count++ - index) * sizeof object);
    list->items[index] = object;
    return true;
}

void lv_object_list_remove(lv_object_list *list, lv_scene_object *object) {
    memmove(object, object + 1, (--list->count - (size_t)(object - list->items)) * sizeof *object);
}

bool lv_object_list_index(const lv_object_list *list, lv_hashmap *by_id) {
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++)
        ok = lv_hashmap_put(by_id, list->items[i].id, &list->items[i]);
    return ok;
}

// A known object, in a queue of objects with the same hash.
typedef struct candidate {
    bool is_matched, is_moved; // `is_moved`: we have changed its position
    struct candidate *next;
} candidate;

// An unnamed object is matched without its position only if all its other fields agree and we have not moved it.
static bool can_identify(unsigned fields, const lv_scene_object *object, const candidate *c) {
    return fields & LV_OBJECT_POSITION || object->name || (fields & LV_OBJECT_HEADING && !c->is_moved);
}

// Gives each unmatched object the id of a known one with the same fields. Equal objects are paired in order.
static bool match_by(const lv_object_list *known, candidate *candidates, unsigned fields, lv_object_list *list) {
    lv_hashmap queues = {0};
    bool ok = true;
    for (size_t i = known->count; ok && i--;) {
        if (candidates[i].is_matched || !can_identify(fields, &known->items[i], &candidates[i]))
            continue;
        const uint64_t key = lv_scene_object_hash(&known->items[i], fields);
        candidates[i].next = lv_hashmap_get(&queues, key);
        ok = lv_hashmap_put(&queues, key, &candidates[i]);
    }
    for (size_t i = 0; ok && queues.count && i < list->count; i++) {
        const uint64_t key = lv_scene_object_hash(&list->items[i], fields);
        candidate *first = list->items[i].id ? NULL : lv_hashmap_get(&queues, key);
        if (!first)
            continue;
        first->is_matched = true;
        list->items[i].id = known->items[first - candidates].id;
        lv_hashmap_remove(&queues, key);
        ok = !first->next || lv_hashmap_put(&queues, key, first->next);
    }
    lv_hashmap_free(&queues, NULL);
    return ok;
}

bool lv_object_list_read(lv_object_registry *registry, const lv_scene *scene, const lv_object_list *known,
                         const lv_object_list *ours, lv_object_list *list) {
    candidate *candidates = calloc(known->count + 1, sizeof *candidates);
    lv_hashmap in_ours = {0};
    bool ok = candidates && lv_object_list_copy(&scene->objects, list) && lv_object_list_index(ours, &in_ours);
    for (size_t i = 0; ok && i < known->count; i++) {
        const lv_scene_object *own = lv_hashmap_get(&in_ours, known->items[i].id);
        candidates[i].is_moved = own && lv_scene_object_differences(own, &known->items[i]) & LV_OBJECT_POSITION;
    }
    lv_hashmap_free(&in_ours, NULL);
    for (size_t i = 0; ok && i < list->count; i++) {
        list->items[i].id = 0;
        ok = lv_object_store_intern(&registry->store, &list->items[i]);
    }
    for (size_t i = 0; ok && i < LV_COUNT(MATCH_MASKS); i++)
        ok = match_by(known, candidates, MATCH_MASKS[i], list);
    for (size_t i = 0; ok && i < list->count; i++)
        if (!list->items[i].id)
            list->items[i].id = ++registry->last_id;
    free(candidates);
    return ok;
}

static bool take_theirs(const lv_hashmap *base, const lv_hashmap *ours, const lv_object_list *theirs,
                        lv_object_list *merged) {
    bool ok = true;
    for (size_t i = 0; ok && i < theirs->count; i++) {
        lv_scene_object object = theirs->items[i];
        const lv_scene_object *original = lv_hashmap_get(base, object.id), *own = lv_hashmap_get(ours, object.id);
        if (original && own)
            lv_scene_object_copy_fields(&object, own, lv_scene_object_differences(original, own));
        if (!original || own || lv_scene_object_differences(original, &object))
            ok = LV_PUSH(merged, object);
    }
    return ok;
}

// Adds the objects that only we have, each after the nearest preceding object of ours that is in the merged list.
static bool add_ours(const lv_hashmap *base, const lv_object_list *ours, const lv_hashmap *theirs,
                     lv_object_list *merged) {
    size_t previous = 0;
    for (size_t i = 0; i < ours->count; i++) {
        const lv_scene_object *own = &ours->items[i], *original = lv_hashmap_get(base, own->id);
        if (!lv_hashmap_get(theirs, own->id)) {
            if (original && !lv_scene_object_differences(original, own))
                continue;
            const lv_scene_object *before = lv_object_list_find(merged, previous);
            if (!lv_object_list_insert(merged, before ? (size_t)(before - merged->items) + 1 : 0, *own))
                return false;
        }
        previous = own->id;
    }
    return true;
}

bool lv_object_list_merge(const lv_object_list *base, const lv_object_list *ours, const lv_object_list *theirs,
                          lv_object_list *merged) {
    lv_hashmap in_base = {0}, in_ours = {0}, in_theirs = {0};
    const bool ok = lv_object_list_index(base, &in_base) && lv_object_list_index(ours, &in_ours) &&
                    lv_object_list_index(theirs, &in_theirs) && take_theirs(&in_base, &in_ours, theirs, merged) &&
                    add_ours(&in_base, ours, &in_theirs, merged);
    lv_hashmap_free(&in_base, NULL);
    lv_hashmap_free(&in_ours, NULL);
    lv_hashmap_free(&in_theirs, NULL);
    return ok;
}
