// What stands in a world, filed for rays and for collision, in the land's coordinates. It is loaded as it is asked for,
// and no answer depends on what has been. One thread at a time.
#pragma once

#include "physics/triangle_bvh.h"
#include "world/world.h"

// Rays meet what is drawn. Bodies meet that too, less leaves, except where a source has shapes of its own for them.
typedef enum lv_sense { LV_BY_SIGHT, LV_BY_TOUCH, LV_SENSES } lv_sense;

// The parts of a landblock that are loaded apart.
typedef enum lv_layer {
    LV_LAYER_BUILT, // buildings, objects and linings
    LV_LAYER_SCENERY,
    LV_LAYER_ROOMS, // plus an lv_room_use: those rooms and all that is in them
    LV_LAYERS = LV_LAYER_ROOMS + LV_ROOM_USES
} lv_layer;

typedef struct lv_solid {
    lv_thing thing;
    uint16_t room; // the index of the one that it is, or stands in, or enters by
    lv_box bounds;
    uint32_t overlap; // which of its interior's it is, from 1; or 0
} lv_solid;

typedef struct lv_crowd {
    LV_ARRAY(lv_solid) members;
    lv_box_tree tree; // of their bounds
    bool has_buildings;
} lv_crowd;

typedef struct lv_solids {
    lv_world *world;
    lv_room_finder finder;
    lv_box_tree cuts; // of the world's list
    lv_map shapes[LV_SENSES];
    lv_map crowds;
    size_t weight, most_weight; // of the crowds, in members
    bool out_of_memory;         // once set, answers may lack things
} lv_solids;

// The world must outlive them. They need no memory yet, unless it has cuts.
lv_solids lv_solids_of(lv_world *world);
void lv_solids_free(lv_solids *solids);

// Fails if memory has run out in any query so far.
bool lv_solids_check(const lv_solids *solids, lv_error *err);

// Forgets every landblock if it holds too much. Call it between queries.
void lv_solids_trim(lv_solids *solids);

// Of a landblock within the grid. Good until the next trim.
const lv_crowd *lv_solids_crowd(lv_solids *solids, int bx, int by, lv_layer layer, lv_sense sense);

const lv_shape *lv_solids_shape(lv_solids *solids, lv_model_id model, lv_sense sense);

// The room that a point of the world is in, given where it was before.
lv_whereabouts lv_solids_locate(lv_solids *solids, lv_vec3 point, lv_whereabouts before);
