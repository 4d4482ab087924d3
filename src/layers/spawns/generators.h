// What a generator would first make. A server draws this at random; here the draws follow from the generator's key, so
// they are the same every time.
#pragma once

#include "layers/spawns/looks.h"

enum { LV_MAX_MADE = 63 }; // by one spawn, with those of the generators that it makes

typedef struct lv_thing {
    uint32_t wcid;
    lv_transform transform; // in terrain space
    uint32_t room;          // or 0 outdoors
    lv_recolouring recolouring;
} lv_thing;

// The spawn itself comes first.
typedef struct lv_things {
    size_t count;
    lv_thing items[1 + LV_MAX_MADE];
} lv_things;

// `interior` is that of the spawn's landblock, and keeps what is scattered in a room inside the walls. It may be NULL,
// which changes only the positions of things in rooms.
void lv_things_of_spawn(const lv_spawn_layer *layer, const lv_spawn *spawn, const lv_interior *interior,
                        lv_things *things);

// Returns true if the profile makes a weenie that stands in the world: not treasure, stock or a placeholder for links.
bool lv_profile_is_placed(const lv_profile *profile);
