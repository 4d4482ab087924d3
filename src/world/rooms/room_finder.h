// Which room a point is in. Position alone cannot always tell, because the dungeons of neighbouring landblocks run
// through each other and through the open air. So, as in the game, where the point was before counts too.
//
// A finder keeps the interiors that it has loaded, unless they are supplied to it. One thread at a time.
#pragma once

#include "core/budget.h"
#include "core/cache.h"
#include "world/world.h"

typedef enum lv_room_state {
    LV_UNKNOWN,
    LV_OUTDOORS,
    LV_IN_ROOM,
    LV_BETWEEN_ROOMS, // it has left a dungeon or a cellar through a wall, and is still near it
} lv_room_state;

// Zero is unknown.
typedef struct lv_room_location {
    lv_room_state state;
    uint32_t room; // the id of the one that it is in, or was in last
} lv_room_location;

// For someone who loads these in their own way. Either may give NULL, which counts as no rooms.
typedef struct lv_room_supplier {
    // For a landblock within the grid, with its overlaps. With `only_with_buildings`, one that has none may have no
    // rooms.
    const lv_interior *(*interior)(void *context, int bx, int by, bool only_with_buildings);
    const lv_room_index *(*index)(void *context);
    void *context;
} lv_room_supplier;

typedef struct lv_room_finder {
    const lv_world *world;
    lv_room_supplier supplier;
    lv_cache blocks;
    bool out_of_memory; // once set, answers may lack rooms
} lv_room_finder;

// A finder that loads and caches interiors itself, and one that gets them from a supplier. The world must outlive it.
lv_room_finder lv_room_finder_make(const lv_world *world, lv_budget budget);
lv_room_finder lv_room_finder_make_supplied(const lv_world *world, lv_room_supplier supplier);

// Good until the next lv_room_finder_trim. Off the map it has no rooms.
const lv_interior *lv_room_finder_interior(lv_room_finder *finder, int bx, int by);

// The same, with its overlaps.
const lv_interior *lv_room_finder_overlaps(lv_room_finder *finder, int bx, int by);

// The interior that a room's id belongs to.
const lv_interior *lv_room_finder_interior_of(lv_room_finder *finder, uint32_t room);

// NULL if there is none.
const lv_room *lv_room_finder_room(lv_room_finder *finder, uint32_t id);

// The id of the room in which something with its feet at a point of the land stands, or 0.
uint32_t lv_room_finder_room_under(lv_room_finder *finder, lv_vec3 feet, lv_room_location before);

// A point that was outdoors and is above the ground can enter buildings, but no dungeon.
lv_room_location lv_room_finder_locate(lv_room_finder *finder, lv_vec3 point, lv_room_location before);

// Whether a point is in a room of a building, wherever it was before.
bool lv_room_finder_is_in_building(lv_room_finder *finder, lv_vec3 point);

// Evicts the least recently used interiors that do not fit the budget. Call it between queries.
void lv_room_finder_trim(lv_room_finder *finder);

void lv_room_finder_free(lv_room_finder *finder);
