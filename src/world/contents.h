// The listed contents of all of a world's layers, merged: instances, cellar linings, cutouts, roads and exclusion
// zones. The world owns them, and rebuilds them in lv_world_update. Everything is in terrain space.
#pragma once

#include "math/rect_set.h"
#include "world/content_layer.h"
#include "world/exclusion_zones.h"
#include "world/instance_index.h"

enum { LV_MAX_CUTOUTS = 4096 };

// A region that is removed from the terrain: a hole, or the ground over a cellar.
typedef struct lv_cutout {
    lv_oriented_rect shape;
    lv_rect bounds;
    lv_instance_id building; // whose cellar it is, or 0
} lv_cutout;

typedef struct lv_contents {
    lv_instances instances;      // newest layer first: its instances in its own order, then their linings
    LV_ARRAY(lv_cutout) cutouts; // shared by drawing, queries and collision
    lv_markings roads;

    // Private to world/.
    lv_instance_index index;         // the instances by landblock
    lv_hashmap by_id;                // lv_instance
    lv_hashmap listed_by_id;         // lv_merged_instance
    lv_exclusion_zones cutout_zones; // the cutouts, indexed for point queries
    lv_exclusion_zones zones;        // cutouts and footprints, where nothing grows
    lv_hashmap cellars;              // keyed by a hash of their inputs, so that an update can reuse them
    lv_arena arena;
} lv_contents;

typedef struct lv_world lv_world;

// Where a world differs after an update. A zeroed struct is no change.
typedef struct lv_world_change {
    lv_rect_set instances; // covers their origins, and so also the scenery on any ground that has changed
    lv_rect_set ground;
    bool has_markings;
} lv_world_change;
