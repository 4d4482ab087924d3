// What a scene adds to its source: models, things that stand on the land, cuts and places.
#pragma once

#include "model/shelf.h"
#include "world/clearings.h"
#include "world/scene/scene.h"

// A hole, or the ground over a cellar.
typedef struct lv_cut {
    lv_plot plot;
    lv_rect bounds;
} lv_cut;

typedef struct lv_furnishings {
    lv_shelf shelf;
    lv_things things;          // the scene's own, in its order; then linings, and those of the source's that have room
    LV_ARRAY(lv_place) places; // likewise
    LV_ARRAY(lv_cut) cuts;     // the one list, for drawing and for queries
    lv_clearings cut_ground;   // the same, filed
    lv_clearings clearings;    // where nothing grows
    lv_texture_id drape;       // or 0
} lv_furnishings;

// Loads every model and texture. The source and the scene must outlive the furnishings, which the caller frees even
// on failure.
bool lv_furnish(lv_source *source, const lv_scene *scene, lv_furnishings *furnishings, lv_error *err);

void lv_furnishings_free(lv_furnishings *furnishings);
