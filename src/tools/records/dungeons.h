// The list of a world's dungeons. Making it reads every room.
#pragma once

#include "layers/spawns/search.h"
#include "tools/records/sweep.h"

typedef struct lv_dungeon {
    lv_block block;
    uint32_t first_room;
    size_t room_count;
    lv_dungeon_name name;
} lv_dungeon;

typedef LV_ARRAY(lv_dungeon) lv_dungeons;

// Appends them in order of landblock. The caller frees the list even on failure.
bool lv_dungeons_list(const lv_world *world, lv_monitor monitor, lv_dungeons *dungeons, lv_error *err);
