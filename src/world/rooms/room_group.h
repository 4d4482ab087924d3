// A room group: all the rooms of one dungeon, or of one building. A landblock has at most one dungeon, whose parts may
// be joined only by a server's portals. Its rooms may lie far outside that landblock.
//
//     lv_room_group group;
//     if (lv_room_group_of_room(world, 0x01D80100, &group, &err))
//         printf("%zu rooms\n", group.rooms.count);
//     lv_room_group_free(&group);
#pragma once

#include "world/world.h"

typedef struct lv_room_group {
    lv_block block;
    lv_interior interior;
    lv_room_use use;
    uint32_t building;               // for a building's rooms: its index in the interior
    LV_ARRAY(const lv_room *) rooms; // by ascending id
    lv_aabb bounds;                  // in terrain space
} lv_room_group;

// The caller frees the group even on failure, and before closing the world. A building may have no rooms.
bool lv_room_group_of_room(const lv_world *world, uint32_t room, lv_room_group *group, lv_error *err);
bool lv_room_group_of_dungeon(const lv_world *world, lv_block block, lv_room_group *group, lv_error *err);
bool lv_room_group_of_building(const lv_world *world, lv_block block, uint32_t building, lv_room_group *group,
                               lv_error *err);

void lv_room_group_free(lv_room_group *group);
