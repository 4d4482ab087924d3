// Which room a point is in. Position alone cannot always tell, because the dungeons of neighbouring landblocks run
// through each other and through the open air. So, as in the game, where the point was before counts too.
//
// A finder keeps the interiors that it has loaded, unless they are supplied to it. One thread at a time.
#pragma once

#include "base/map.h"
#include "world/world.h"

typedef enum lv_presence {
    LV_UNKNOWN,
    LV_OUTDOORS,
    LV_IN_ROOM,
    LV_BETWEEN_ROOMS, // it has left a dungeon or a cellar through a wall, and is still near it
} lv_presence;

// Zero is unknown.
typedef struct lv_whereabouts {
    lv_presence presence;
    uint32_t room; // the id of the one that it is in, or was in last
} lv_whereabouts;

// For a landblock within the grid. NULL counts as no rooms. With `only_with_buildings`, so may a landblock with none.
typedef const lv_interior *lv_interior_supplier(void *context, int bx, int by, bool only_with_buildings);

// Set `world`, and perhaps the next two, and leave the rest zero.
typedef struct lv_room_finder {
    const lv_world *world;
    lv_interior_supplier *supplier;
    void *context;

    lv_map blocks;
    size_t rooms_kept;
    bool out_of_memory; // once set, answers may lack rooms
} lv_room_finder;

// Good until the next lv_room_finder_trim. Off the map it has no rooms.
const lv_interior *lv_room_finder_interior(lv_room_finder *finder, int bx, int by);

// The interior that a room's id belongs to.
const lv_interior *lv_room_finder_interior_of(lv_room_finder *finder, uint32_t room);

// A point that was outdoors and is above the ground can enter buildings, but no dungeon.
lv_whereabouts lv_room_finder_locate(lv_room_finder *finder, lv_vec3 point, lv_whereabouts before);

// Whether a point is in a room of a building, wherever it was before.
bool lv_room_finder_is_in_building(lv_room_finder *finder, lv_vec3 point);

// Forgets everything if it holds too much.
void lv_room_finder_trim(lv_room_finder *finder);

void lv_room_finder_free(lv_room_finder *finder);
