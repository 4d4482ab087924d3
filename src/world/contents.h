// The listed contents of all of a world's layers, merged: instances, cellar linings, cutouts and exclusion zones. The
// world owns them, and rebuilds them in lv_world_update. Everything is in terrain space.
#pragma once

#include "world/content_layer.h"
#include "world/exclusion_zones.h"
#include "world/instance_index.h"

enum { LV_MAX_CUTOUTS = 4096 };

// A region that is removed from the terrain: a hole, or the ground over a cellar.
typedef struct lv_cutout {
    lv_oriented_rect shape;
    lv_rect bounds;
} lv_cutout;

typedef struct lv_contents {
    lv_instances instances;      // newest layer first: its instances in its own order, then their linings
    LV_ARRAY(lv_cutout) cutouts; // shared by drawing, queries and collision

    // Private to world/.
    lv_instance_index index;         // the instances by landblock
    lv_hashmap by_id;                // lv_instance
    lv_hashmap listed_by_id;         // lv_listed_instance
    lv_exclusion_zones cutout_zones; // the cutouts, indexed for point queries
    lv_exclusion_zones zones;        // cutouts and footprints, where nothing grows
    lv_hashmap cellars;              // keyed by a hash of their inputs, so that an update can reuse them
    lv_arena arena;
} lv_contents;

typedef struct lv_world lv_world;

// Fills in empty contents, which the caller frees even on failure. Unchanged cellars are reused from `previous`.
bool lv_contents_build(lv_contents *contents, const lv_world *world, const lv_contents *previous, lv_log log,
                       lv_error *err);

// Frees `contents`, and the lining models that `survivor` does not share. If `survivor` is NULL, the models are left
// for the asset registry to free.
void lv_contents_free(lv_contents *contents, const lv_contents *survivor, lv_assets *assets);

// Grows `changed` to include the origin of every instance, and the area of every exclusion zone, that only one of the
// two versions has. False when memory ran out.
bool lv_contents_diff(const lv_contents *a, const lv_contents *b, lv_rect *changed);
