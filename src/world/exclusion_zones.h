// Plots of ground that a scene has taken for buildings or cuts, filed so that those near a point are found at once.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/hashmap.h"
#include "terrain/footprint.h"

// Metres.
#define LV_ELBOW_ROOM 1.0     // that a tree's trunk or a barrel keeps from one
#define LV_WIDEST_MARGIN 16.0 // that may be asked about

// Zero is none. Adding is for one thread; after that any number may ask.
typedef struct lv_clearings {
    lv_map by_square;            // a list for each square of the map that any reaches
    struct lv_clearing *largest; // a list of those that reach too many squares to be filed under each
    LV_ARRAY(lv_plot) all;
    lv_arena arena;
} lv_clearings;

// False when memory ran out.
bool lv_clearings_add(lv_clearings *clearings, lv_plot plot);

// Whether any comes within `margin` of a point.
bool lv_clearings_reach(const lv_clearings *clearings, lv_vec2 point, double margin);

// Whether a point is inside any, and not just on its rim.
bool lv_clearings_hold(const lv_clearings *clearings, lv_vec2 point);

void lv_clearings_free(lv_clearings *clearings);
