// What a generator would first make. A server draws this at random; here the draws follow from the generator's key, so
// they are the same every time.
#pragma once

#include "layers/spawns/weenie_model.h"

enum { LV_MAX_GENERATED = 63 }; // by one spawn, with those of the generators that it makes

typedef struct lv_spawn_object {
    uint32_t wcid;
    lv_transform transform; // in terrain space
    uint32_t room;          // or 0 outdoors
    lv_recolouring recolouring;
} lv_spawn_object;

// The spawn itself comes first.
typedef struct lv_spawn_objects {
    size_t count;
    lv_spawn_object items[1 + LV_MAX_GENERATED];
} lv_spawn_objects;

// `interior` is that of the spawn's landblock, and keeps what is scattered in a room inside the walls. It may be NULL,
// which changes only the positions of objects in rooms.
void lv_spawn_objects_of(const lv_spawn_layer *layer, const lv_spawn *spawn, const lv_interior *interior,
                         lv_spawn_objects *objects);

// Returns true if the profile makes a weenie that stands in the world: not treasure, stock or a placeholder for links.
bool lv_profile_is_placed(const lv_profile *profile);
