// A sparse quadtree of instances. Each leaf lists the instances of one landblock, and each node has the bounds of all
// those below it. It finds a few houses on a map of a million landblocks quickly, however far they overhang.
#pragma once

#include "core/hashmap.h"
#include "world/landblock.h"

// A zeroed struct is empty. One thread adds the instances; after that any number may read.
typedef struct lv_instance_index {
    lv_hashmap tiles;
    lv_arena arena;
} lv_instance_index;

// Adds an instance to the landblock nearest to its origin. The index keeps the pointer. False when memory ran out.
bool lv_instance_index_add(lv_instance_index *index, const lv_grid *grid, const lv_instance *instance, lv_aabb bounds);

// The bounds of the instances on a tile, or an empty box.
lv_aabb lv_instance_index_bounds(const lv_instance_index *index, lv_tile tile);

// Copies the landblock's instances of these kinds into `block`. False when memory ran out.
bool lv_instance_index_fill(const lv_instance_index *index, const lv_grid *grid, lv_kinds kinds, lv_landblock *block);

// Calls `visit` for each instance in a range of landblocks, and returns false as soon as that does.
bool lv_instance_index_visit(const lv_instance_index *index, const lv_grid *grid, lv_block_range range,
                             bool (*visit)(void *context, const lv_instance *instance), void *context);

// Prepares for an instance to move to this origin. False when memory ran out.
bool lv_instance_index_reserve(lv_instance_index *index, const lv_grid *grid, lv_vec2 origin);

// Follows an instance that has moved from `old_origin` to one that was reserved. All instances must be in one array,
// and have been added in its order. `bounds_of` gives the bounds of any of them.
typedef lv_aabb lv_instance_bounder(const void *context, const lv_instance *instance);
void lv_instance_index_move(lv_instance_index *index, const lv_grid *grid, const lv_instance *instance,
                            lv_vec2 old_origin, lv_instance_bounder *bounds_of, const void *context);

void lv_instance_index_free(lv_instance_index *index);
