// Finding the place that someone means.
#pragma once

#include "world/world.h"

// Something to look at.
typedef struct lv_focus {
    lv_vec3 centre;
    double radius; // metres round the centre that should be in view
    bool is_whole_map;
} lv_focus;

// `text` is the name of one of the world's places, in any letter case, or "X,Y" (on the ground), or "X,Y,Z".
bool lv_places_find(const lv_world *world, const char *text, lv_focus *focus, lv_error *err);

// Where to start: the first place that has buildings, else the landblock with the most, else the whole map.
bool lv_places_home(const lv_world *world, lv_focus *focus, lv_error *err);
