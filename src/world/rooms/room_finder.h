// Finds the room that a point is in. Position alone is not always enough, because the dungeons of neighbouring
// landblocks run through each other and through the open air. As in the game, the point's previous location counts too.
//
//     lv_room_finder finder = lv_room_finder_make(world, (lv_budget){0});
//     lv_room_location location = {0};
//     location = lv_room_finder_locate(&finder, eye, location); // each time the eye moves
//     lv_room_finder_trim(&finder);
//     lv_room_finder_free(&finder);
//
// Points are in terrain space. A finder is for one thread at a time.
#pragma once

#include "core/budget.h"
#include "core/cache.h"
#include "world/world.h"

typedef enum lv_room_state {
    LV_UNKNOWN,
    LV_OUTDOORS,
    LV_IN_ROOM,
    LV_BETWEEN_ROOMS, // the point has left a dungeon or a cellar through a wall, and is still near it
} lv_room_state;

// A zeroed struct is an unknown location.
typedef struct lv_room_location {
    lv_room_state state;
    uint32_t room; // the id of the room that the point is in, or was last in
} lv_room_location;

// Callbacks for a caller that loads interiors itself. Either may return NULL, which counts as no rooms.
typedef struct lv_room_supplier {
    // Returns the interior of a landblock within the grid, with its overlaps. If `only_with_buildings` is set, it may
    // return no rooms for a landblock without buildings.
    const lv_interior *(*interior)(void *context, int bx, int by, bool only_with_buildings);
    const lv_room_index *(*index)(void *context);
    void *context;
} lv_room_supplier;

typedef struct lv_room_finder {
    const lv_world *world;
    lv_room_supplier supplier;
    lv_cache blocks;
    bool out_of_memory; // once this is set, results may be missing rooms
} lv_room_finder;

// The first finder loads and caches interiors itself; the second gets them from a supplier. The world must outlive
// both.
lv_room_finder lv_room_finder_make(const lv_world *world, lv_budget budget);
lv_room_finder lv_room_finder_make_supplied(const lv_world *world, lv_room_supplier supplier);

// A landblock's interior, valid until the next lv_room_finder_trim. Off the map, the interior is empty.
const lv_interior *lv_room_finder_interior(lv_room_finder *finder, int bx, int by);

// As lv_room_finder_interior, with the overlaps filled in.
const lv_interior *lv_room_finder_overlaps(lv_room_finder *finder, int bx, int by);

// The interior that a room's id belongs to.
const lv_interior *lv_room_finder_interior_of(lv_room_finder *finder, uint32_t room);

// Finds a room by id. NULL if there is none.
const lv_room *lv_room_finder_room(lv_room_finder *finder, uint32_t id);

// The id of the room that someone with their feet at this point stands in, or 0.
uint32_t lv_room_finder_room_under(lv_room_finder *finder, lv_vec3 feet, lv_room_location previous);

// Locates a point. One that was outdoors and is above the ground can enter a building, but not a dungeon.
lv_room_location lv_room_finder_locate(lv_room_finder *finder, lv_vec3 point, lv_room_location previous);

// Returns true if the point is in a room of a building, regardless of its previous location.
bool lv_room_finder_is_in_building(lv_room_finder *finder, lv_vec3 point);

// Evicts the least recently used interiors that do not fit the budget. Call it between queries.
void lv_room_finder_trim(lv_room_finder *finder);

void lv_room_finder_free(lv_room_finder *finder);
