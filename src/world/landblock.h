// A landblock's terrain and instances. It is plain data, and the same for every kind of world.
#pragma once

#include "terrain/heightfield.h"
#include "world/instance.h"

typedef struct lv_landblock {
    int bx, by;
    bool has_terrain; // false for a landblock with no ground, on which nothing is generated
    lv_patch patch;
    lv_instances instances; // sorted by cell, then by kind: buildings, objects, scenery, linings, spawns
} lv_landblock;

// Returns cy * 8 + cx of the cell nearest to a point, which is relative to the landblock's south-west corner.
int lv_cell_at(lv_vec2 local, lv_vec2 cell_size);

// Adds an instance and assigns it to the cell nearest to its origin. False when memory ran out.
bool lv_landblock_add(lv_landblock *block, lv_instance instance);

// Sorts the instances into drawing order, once all have been added. False when memory ran out.
bool lv_landblock_sort(lv_landblock *block);

void lv_landblock_free(lv_landblock *block);
