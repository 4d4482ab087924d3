// A landblock and what stands on it: plain data, the same whichever source made it.
#pragma once

#include "model/model.h"
#include "terrain/heightfield.h"
#include "world/kind.h"

// A building, a room, an object, a piece of scenery, or a cellar's lining.
typedef struct lv_instance {
    lv_kind kind;
    lv_model_id model;
    lv_transform transform; // on the land
    double scale;
    double tinge;     // -1 (darker, bluer) to 1 (lighter, yellower), so that copies of a model differ. Usually 0
    const char *name; // lives as long as the world; may be NULL
    int cell;         // cy * 8 + cx of the cell that it is attached to, which sets the drawing order and nothing else
    uint32_t number;  // of a building among those of its landblock, by which its doorways are found
    uint32_t room;    // the id of the one that it is, or stands in; or 0
    bool is_shut_in;  // no part of it is outdoors, though a landblock lists it
    bool overlaps_others; // it is furniture that is among its interior's overlaps too
} lv_instance;

typedef LV_ARRAY(lv_instance) lv_instances;

typedef struct lv_landblock {
    int bx, by;
    bool has_terrain; // false for a hole in the map, which has no things either
    lv_patch patch;
    lv_instances instances; // by cell, and within a cell buildings, then objects, then scenery, then linings
} lv_landblock;

// cy * 8 + cx of the cell nearest to a point that is given from a landblock's south-west corner.
int lv_cell_at(lv_vec2 local, lv_vec2 cell_size);

// Attaches a thing to the cell under its origin, or to the nearest cell if its origin is outside the landblock.
// False when memory ran out, as is the next.
bool lv_landblock_add(lv_landblock *block, lv_instance instance);

// Puts the things into drawing order, once they have all been added.
bool lv_landblock_order(lv_landblock *block);

void lv_landblock_free(lv_landblock *block);
