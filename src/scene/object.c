#include "scene/object.h"

#include <string.h>

#include "core/text.h"
#include "math/random.h"

uint64_t lv_hash_words(uint64_t seed, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof seed) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        seed = lv_hash(seed + 1) ^ word;
    }
    return lv_hash(seed);
}

// Zero has one sign, and NaN one spelling.
static uint64_t hash_number(uint64_t seed, double number) {
    return lv_hash_words(seed, &(double){isnan(number) ? INFINITY : number + 0.0}, sizeof number);
}

static uint64_t hash_boxes(const lv_scene_thing *thing) {
    return lv_hash_words(thing->below_ground_count, thing->below_ground, thing->below_ground_count * sizeof(lv_box));
}

static uint64_t hash_trait(const lv_scene_thing *thing, unsigned trait) {
    switch (trait) {
    case LV_TRAIT_NAME:
        return thing->name ? lv_text_hash(thing->name) : 0;
    case LV_TRAIT_POSITION:
        if (thing->place)
            return lv_text_hash(thing->place);
        return hash_number(hash_number(hash_number(0, thing->position.x), thing->position.y), thing->position.z);
    case LV_TRAIT_HEADING:
        return hash_number(0, thing->heading);
    case LV_TRAIT_SCALE:
        return hash_number(0, thing->scale);
    case LV_TRAIT_MODEL:
        return lv_hash(lv_text_hash(thing->model)) + thing->is_z_up;
    default:
        return lv_hash_words(hash_boxes(thing), &thing->footprint, thing->has_footprint ? sizeof thing->footprint : 0);
    }
}

uint64_t lv_thing_hash(const lv_scene_thing *thing, unsigned traits) {
    uint64_t hash = thing->kind;
    for (unsigned trait = 1; trait < LV_ALL_TRAITS; trait *= 2)
        if (traits & trait)
            hash = lv_hash(hash) ^ hash_trait(thing, trait);
    return hash;
}

static bool is_same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool is_same_position(lv_vec3 a, lv_vec3 b) {
    return a.x == b.x && a.y == b.y && (a.z == b.z || (isnan(a.z) && isnan(b.z)));
}

static bool has_groundwork(const lv_scene_thing *thing) {
    return thing->has_footprint || thing->below_ground_count;
}

unsigned lv_thing_differences(const lv_scene_thing *a, const lv_scene_thing *b) {
    const bool is_same_groundwork = !(has_groundwork(a) || has_groundwork(b)) ||
                                    hash_trait(a, LV_TRAIT_GROUNDWORK) == hash_trait(b, LV_TRAIT_GROUNDWORK);
    return (is_same_text(a->name, b->name) ? 0U : LV_TRAIT_NAME) |
           (is_same_position(a->position, b->position) && is_same_text(a->place, b->place) ? 0U : LV_TRAIT_POSITION) |
           (a->heading == b->heading ? 0U : LV_TRAIT_HEADING) | (a->scale == b->scale ? 0U : LV_TRAIT_SCALE) |
           (is_same_text(a->model, b->model) && a->is_z_up == b->is_z_up ? 0U : LV_TRAIT_MODEL) |
           (is_same_groundwork ? 0U : LV_TRAIT_GROUNDWORK);
}

void lv_thing_take_traits(lv_scene_thing *thing, const lv_scene_thing *from, unsigned traits) {
    thing->name = (traits & LV_TRAIT_NAME ? from : thing)->name;
    thing->position = (traits & LV_TRAIT_POSITION ? from : thing)->position;
    thing->place = (traits & LV_TRAIT_POSITION ? from : thing)->place;
    thing->heading = (traits & LV_TRAIT_HEADING ? from : thing)->heading;
    thing->scale = (traits & LV_TRAIT_SCALE ? from : thing)->scale;
}

static const void *copy_of(lv_thing_store *store, uint64_t key, const void *bytes, size_t size) {
    void *copy = lv_map_get(&store->copies, key);
    if (copy)
        return copy;
    copy = lv_arena_copy(&store->arena, bytes, size, 1);
    return copy && lv_map_put(&store->copies, key, copy) ? copy : NULL;
}

static bool keep_text(lv_thing_store *store, const char **text) {
    if (!*text)
        return true;
    *text = copy_of(store, lv_text_hash(*text), *text, strlen(*text) + 1);
    return *text != NULL;
}

bool lv_thing_store_keep(lv_thing_store *store, lv_scene_thing *thing) {
    const size_t size = thing->below_ground_count * sizeof(lv_box);
    thing->below_ground = size ? copy_of(store, hash_boxes(thing), thing->below_ground, size) : NULL;
    return (thing->below_ground || !size) && keep_text(store, &thing->name) && keep_text(store, &thing->model) &&
           keep_text(store, &thing->place);
}

void lv_thing_store_free(lv_thing_store *store) {
    lv_map_free(&store->copies, NULL);
    lv_arena_free(&store->arena);
}
