// Plots of ground that a scene has taken for buildings or cuts, filed so that those near a point are found at once.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/hashmap.h"
#include "terrain/footprint.h"

// Metres.
#define LV_EXCLUSION_MARGIN 1.0      // that a tree's trunk or a barrel keeps from one
#define LV_MAX_EXCLUSION_MARGIN 16.0 // that may be asked about

// Zero is none. Adding is for one thread; after that any number may ask.
typedef struct lv_exclusion_zones {
    lv_hashmap by_square;              // a list for each square of the map that any reaches
    struct lv_exclusion_zone *largest; // a list of those that reach too many squares to be filed under each
    LV_ARRAY(lv_oriented_rect) all;
    lv_arena arena;
} lv_exclusion_zones;

// False when memory ran out.
bool lv_exclusion_zones_add(lv_exclusion_zones *zones, lv_oriented_rect rect);

// Whether any comes within `margin` of a point.
bool lv_exclusion_zones_near(const lv_exclusion_zones *zones, lv_vec2 point, double margin);

// Whether a point is inside any, and not just on its rim.
bool lv_exclusion_zones_contain(const lv_exclusion_zones *zones, lv_vec2 point);

void lv_exclusion_zones_free(lv_exclusion_zones *zones);
