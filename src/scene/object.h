// Comparing scene objects, and interning their strings.
#pragma once

#include "scene/scene.h"

// The fields of an object that can change independently, as bits of a mask.
typedef enum lv_object_field {
    LV_OBJECT_NAME = 1,
    LV_OBJECT_POSITION = 2, // or a road's points
    LV_OBJECT_HEADING = 4,
    LV_OBJECT_SCALE = 8,
    LV_OBJECT_MODEL = 16,  // with its up axis
    LV_OBJECT_CELLAR = 32, // footprint and boxes
    LV_OBJECT_PAD = 64,
    LV_OBJECT_WIDTH = 128,
    LV_OBJECT_GRADE = 256,
    LV_ALL_OBJECT_FIELDS = 511,
} lv_object_field;

// Hashes the object's kind and the fields in the mask.
uint64_t lv_scene_object_hash(const lv_scene_object *object, unsigned fields);

// Returns the mask of the fields in which two objects differ.
unsigned lv_scene_object_differences(const lv_scene_object *a, const lv_scene_object *b);

// Copies the fields that the mask selects, except the model and the cellar, which no edit changes.
void lv_scene_object_copy_fields(lv_scene_object *object, const lv_scene_object *from, unsigned fields);

// Multiplies a road's points by a factor on each axis, in a copy from the arena. False when memory ran out.
bool lv_scene_road_stretch(lv_scene_object *road, lv_vec2 stretch, lv_arena *arena);

// Holds one copy of each string and each list of boxes or points. A zeroed struct is empty.
typedef struct lv_object_store {
    lv_hashmap copies;
    lv_arena arena;
} lv_object_store;

// Replaces the object's pointers with pointers to the store's copies. False when memory ran out.
bool lv_object_store_intern(lv_object_store *store, lv_scene_object *object);

void lv_object_store_free(lv_object_store *store);
