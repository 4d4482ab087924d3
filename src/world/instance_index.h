// A fixed list of things, filed by landblock, with the bounds of those on each tile of the quadtree. With it a few
// houses on a map of a million landblocks are found without a search, however far they overhang.
#pragma once

#include "core/hashmap.h"
#include "world/landblock.h"

// Zero is empty. Adding is for one thread; after that any number may read.
typedef struct lv_instance_index {
    lv_hashmap tiles;
    lv_arena arena;
} lv_instance_index;

// Files it under the landblock nearest to its origin. The thing must stay where it is. False when memory ran out.
bool lv_instance_index_add(lv_instance_index *index, const lv_grid *grid, const lv_instance *instance, lv_aabb bounds);

// Empty where there are none.
lv_aabb lv_instance_index_bounds(const lv_instance_index *index, lv_tile tile);

// Adds a landblock's things of these kinds to it. False when memory ran out.
bool lv_instance_index_fill(const lv_instance_index *index, const lv_grid *grid, lv_kinds kinds, lv_landblock *block);

void lv_instance_index_free(lv_instance_index *index);
