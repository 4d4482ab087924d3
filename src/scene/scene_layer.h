// What a scene adds to its source: models, things that stand on the land, cuts and places.
#pragma once

#include "scene/model_finder.h"
#include "world/exclusion_zones.h"
#include "world/rooms/room_finder.h"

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

    // So that they can be made again quickly.
    lv_model_finder models;
    lv_room_finder rooms;
    lv_map digs; // each cellar, by all that its shape depends on
    lv_arena arena;
} lv_furnishings;

// Loads every model and texture. The source and the scene must outlive the furnishings, which the caller frees even
// on failure. They are the world's own, which is asked for its land, its rooms and the places that they have so far.
bool lv_furnish(const lv_world *world, lv_source *source, const lv_scene *scene, lv_furnishings *furnishings,
                lv_error *err);

// Makes `next` for a scene whose things have changed, with the models and cellars of `last`. Whether or not that
// succeeds, the caller then keeps one of the two, and hands the other to the next function.
bool lv_furnish_again(lv_source *source, const lv_scene *scene, lv_furnishings *last, lv_furnishings *next,
                      lv_error *err);
void lv_furnishings_retire(lv_furnishings *retired, lv_furnishings *kept);

// From the position that a scene gives a thing to the thing's own origin. It is zero unless its model is far from the
// origin of its file, as one in map coordinates is.
lv_vec3 lv_furnishings_shift(const lv_furnishings *furnishings, const lv_thing *thing);

// The thing's frame without that shift, as the scene gives it. Its footprint and cellar are measured in this.
lv_frame lv_furnishings_written_frame(const lv_furnishings *furnishings, const lv_thing *thing);

void lv_furnishings_free(lv_furnishings *furnishings);
