// Comparing and keeping the things that a scene places.
#pragma once

#include "scene/scene.h"

// Of numbers, or of a struct that has nothing but doubles.
uint64_t lv_hash_words(uint64_t seed, const void *words, size_t bytes);

// The parts of a thing that can change apart from each other.
typedef enum lv_trait {
    LV_TRAIT_NAME = 1,
    LV_TRAIT_POSITION = 2,
    LV_TRAIT_HEADING = 4,
    LV_TRAIT_SCALE = 8,
    LV_TRAIT_MODEL = 16,      // with its up axis
    LV_TRAIT_GROUNDWORK = 32, // footprint and boxes
    LV_ALL_TRAITS = 63,
} lv_trait;

// Of its kind, and of a set of its traits.
uint64_t lv_thing_hash(const lv_scene_thing *thing, unsigned traits);

// The set of those in which two differ.
unsigned lv_thing_differences(const lv_scene_thing *a, const lv_scene_thing *b);

// Gives it those of the first four that are in the set.
void lv_thing_take_traits(lv_scene_thing *thing, const lv_scene_thing *from, unsigned traits);

// Holds one copy of each name, model and list of boxes. Zero is empty.
typedef struct lv_thing_store {
    lv_map copies;
    lv_arena arena;
} lv_thing_store;

// Makes a thing point only into the store. False when memory ran out.
bool lv_thing_store_keep(lv_thing_store *store, lv_scene_thing *thing);

void lv_thing_store_free(lv_thing_store *store);
