// Comparing and keeping the things that a scene places.
#pragma once

#include "scene/scene.h"

// The parts of a thing that can change apart from each other.
typedef enum lv_object_field {
    LV_OBJECT_NAME = 1,
    LV_OBJECT_POSITION = 2,
    LV_OBJECT_HEADING = 4,
    LV_OBJECT_SCALE = 8,
    LV_OBJECT_MODEL = 16,  // with its up axis
    LV_OBJECT_CELLAR = 32, // footprint and boxes
    LV_ALL_OBJECT_FIELDS = 63,
} lv_object_field;

// Of its kind, and of a set of its traits.
uint64_t lv_scene_object_hash(const lv_scene_object *object, unsigned fields);

// The set of those in which two differ.
unsigned lv_scene_object_differences(const lv_scene_object *a, const lv_scene_object *b);

// Gives it those of the first four that are in the set.
void lv_scene_object_copy_fields(lv_scene_object *object, const lv_scene_object *from, unsigned fields);

// Holds one copy of each name, model and list of boxes. Zero is empty.
typedef struct lv_object_store {
    lv_hashmap copies;
    lv_arena arena;
} lv_object_store;

// Makes a thing point only into the store. False when memory ran out.
bool lv_object_store_intern(lv_object_store *store, lv_scene_object *object);

void lv_object_store_free(lv_object_store *store);
