// Which landblocks' rooms lie where. A dungeon may be any distance from the landblock that lists it.
#pragma once

#include "math/bvh.h"

typedef struct lv_room_block {
    int bx, by;
    lv_aabb bounds; // on the land: round its rooms and the origins of their furniture, with some to spare
} lv_room_block;

typedef LV_ARRAY(lv_room_block) lv_room_blocks;

// Once it is built, any number of threads may ask.
typedef struct lv_room_index {
    lv_room_blocks blocks;
    lv_bvh tree;
} lv_room_index;

// For one whose blocks have been listed. This and the next are false when memory ran out.
bool lv_room_index_build(lv_room_index *index);

// Fills in an empty list with the landblocks whose bounds touch the box, column by column.
bool lv_room_index_find(const lv_room_index *index, lv_aabb box, lv_room_blocks *found);

void lv_room_index_free(lv_room_index *index);
