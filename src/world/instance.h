// An instance: one model at one place in a world. It is plain data, the same whichever content layer made it.
#pragma once

#include "model/model.h"
#include "world/kind.h"

// Identifies an instance however often its landblock is loaded, and across edits to the scene. The world assigns it,
// and lv_world_find_instance looks it up. Zero is for an instance that is no part of a world, such as a thrown ball.
typedef uint64_t lv_instance_id;

// A building, a room, an object, a piece of scenery, or a cellar's lining.
typedef struct lv_instance {
    lv_kind kind;
    lv_model_id model;
    lv_transform transform; // in terrain space
    double scale;
    double tinge;     // -1 (darker, bluer) to 1 (lighter, yellower), so that copies of a model differ. Usually 0
    const char *name; // lives as long as the world; may be NULL
    lv_instance_id id;
    uint32_t building; // for a building with rooms: its index in lv_interior.buildings
    uint32_t room;     // the id of the room that it is, or stands in; or 0
    int cell;          // cy * 8 + cx of the cell that it is attached to. This sets the drawing order and nothing else
    bool is_shut_in;   // no part of it is outdoors, although a landblock lists it
    bool overlaps_others; // it is furniture that is also among its interior's overlaps
} lv_instance;

typedef LV_ARRAY(lv_instance) lv_instances;
