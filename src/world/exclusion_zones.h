// Exclusion zones: the oriented rectangles of ground that buildings and cutouts occupy, where nothing else may stand. A
// spatial hash makes point queries fast.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/hashmap.h"
#include "terrain/footprint.h"

// Metres.
#define LV_EXCLUSION_MARGIN 1.0      // the distance that a tree trunk or a barrel keeps from a zone
#define LV_CROWN_RADIUS 5.0          // of the widest built-in tree, which keeps this far from a map's roofs
#define LV_ROAD_CLEARANCE 2.0        // the distance that scenery keeps from the edge of a scene's road
#define LV_MAX_EXCLUSION_MARGIN 16.0 // the largest margin that a query may use

// A zeroed struct is empty. One thread adds the zones; after that any number may query them.
typedef struct lv_exclusion_zones {
    lv_hashmap by_cell;                  // a linked list of zone indices for each cell of the spatial hash
    struct lv_exclusion_zone *oversized; // a linked list of the zones that span too many cells to be hashed
    LV_ARRAY(lv_oriented_rect) all;
    lv_arena arena;
} lv_exclusion_zones;

// False when memory ran out.
bool lv_exclusion_zones_add(lv_exclusion_zones *zones, lv_oriented_rect rect);

// Prepares for an element of `all` to be replaced by `rect`, which the caller may then do or not. False when memory ran
// out.
bool lv_exclusion_zones_reserve(lv_exclusion_zones *zones, size_t index, lv_oriented_rect rect);

// Returns true if any zone is within `margin` metres of the point.
bool lv_exclusion_zones_near(const lv_exclusion_zones *zones, lv_vec2 point, double margin);

// Returns true if the point is strictly inside any zone.
bool lv_exclusion_zones_contain(const lv_exclusion_zones *zones, lv_vec2 point);

void lv_exclusion_zones_free(lv_exclusion_zones *zones);
