// A landblock and what stands on it: plain data, the same whichever source made it.
#pragma once

#include "terrain/heightfield.h"
#include "world/instance.h"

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
