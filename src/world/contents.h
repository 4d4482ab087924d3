// The listed contents of all of a world's layers, merged: instances, cellar linings, cutouts and cleared ground.
// The world owns them, and makes them again in lv_world_update. Everything is in terrain space.
#pragma once

#include "world/content_layer.h"
#include "world/exclusion_zones.h"
#include "world/instance_index.h"

enum { LV_MAX_CUTOUTS = 4096 };

// A hole, or the ground over a cellar.
typedef struct lv_cutout {
    lv_oriented_rect shape;
    lv_rect bounds;
} lv_cutout;

typedef struct lv_contents {
    lv_instances instances;      // newest layer first: its instances in its own order, then their linings
    LV_ARRAY(lv_cutout) cutouts; // the one list, for drawing, queries and collision

    // Private to world/.
    lv_instance_index index;         // the instances by landblock
    lv_hashmap by_id;                // lv_instance
    lv_hashmap listed_by_id;         // lv_listed_instance
    lv_exclusion_zones cutout_zones; // the cutouts again, for finding those at a point
    lv_exclusion_zones zones;        // cutouts and footprints, where nothing grows
    lv_hashmap cellars;              // by a hash of all that their shape depends on, so that an update can reuse them
    lv_arena arena;
} lv_contents;

typedef struct lv_world lv_world;

// Fills in empty contents, which the caller retires even on failure. Cellars that have not changed are taken from
// `previous`.
bool lv_contents_build(lv_contents *contents, const lv_world *world, const lv_contents *previous, lv_log log,
                       lv_error *err);

// Frees `contents`, and the models of the linings that `kept` does not share. With `kept` NULL, the models are left for
// the registry to free.
void lv_contents_retire(lv_contents *contents, const lv_contents *survivor, lv_assets *assets);

// Grows `changed` to reach every landblock whose instances differ between the two, and every cutout that only one has.
// False when memory ran out.
bool lv_contents_diff(const lv_contents *a, const lv_contents *b, lv_rect *changed);
