// A BVH over the bounds of each landblock's rooms. A dungeon may be any distance from the landblock that lists it.
#pragma once

#include "math/bvh.h"

typedef struct lv_room_block {
    int bx, by;
    lv_aabb bounds; // in terrain space, around its rooms and the origins of their furniture, with a margin
} lv_room_block;

typedef LV_ARRAY(lv_room_block) lv_room_blocks;

// Once the index is built, any number of threads may query it.
typedef struct lv_room_index {
    lv_room_blocks blocks;
    lv_bvh tree;
} lv_room_index;

// Builds the tree, after `blocks` has been filled in. False when memory ran out.
bool lv_room_index_build(lv_room_index *index);

// Fills in an empty list with the landblocks whose bounds touch the box, column by column. False when memory ran out.
bool lv_room_index_find(const lv_room_index *index, lv_aabb box, lv_room_blocks *found);

void lv_room_index_free(lv_room_index *index);
