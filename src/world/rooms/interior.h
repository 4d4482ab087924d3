// An interior: the rooms of one landblock, and the portals that join them to each other and to the outdoors. It is
// plain data. Rooms refer to each other by their index in the interior.
//
//     lv_interior interior;
//     if (lv_world_interior(world, 0xA9, 0xB4, &interior, &err))
//         for (size_t i = 0; i < interior.room_count; i++)
//             printf("%08X has %zu portals\n", interior.rooms[i].id, interior.rooms[i].portal_count);
//     lv_interior_free(&interior);
#pragma once

#include "core/arena.h"
#include "world/landblock.h"

// Metres by which rooms and their furniture are raised when drawn, so that a room's floor wins the depth test against
// its building's. Tables and queries do not include it.
#define LV_ROOM_LIFT 0.02

// The minimum z of the unit normal of a walkable surface. It is a slope of 48.38 degrees.
#define LV_WALKABLE 0.66417414

enum { LV_NO_ROOM = UINT16_MAX }; // as a portal's neighbour, this means the outdoors

// A room's geometry, in its local space.
typedef struct lv_room_shape {
    size_t polygon_count, plane_count;
    const lv_polygon *polygons; // walls, floors, ceilings and portals
    const lv_plane *planes;     // the room is in front of all of these
    lv_aabb bounds;
    bool is_unseen; // the room has no polygons, and fills the volume that its planes enclose
} lv_room_shape;

typedef struct lv_room_list {
    size_t count;
    const uint16_t *items;
} lv_room_list;

// An opening that leads to another room or outdoors.
typedef struct lv_portal {
    const lv_polygon *polygon; // one of the shape's polygons
    bool room_is_in_front;
    uint16_t beyond;
} lv_portal;

typedef enum lv_room_use {
    LV_ROOM_OF_BUILDING, // reachable from a doorway
    LV_ROOM_STRAY,       // has daylight but no route to a doorway; drawn only when the eye is placed in it
    LV_ROOM_OF_DUNGEON,
    LV_ROOM_USES
} lv_room_use;

typedef struct lv_room {
    uint32_t id; // the game's cell id
    lv_room_use use;
    bool has_daylight;
    lv_instance instance;
    const lv_room_shape *shape; // empty if it could not be read
    lv_aabb bounds;             // in terrain space
    size_t portal_count, furniture_count;
    const lv_portal *portals;
    lv_instance *furniture;
    lv_room_list visible; // the potentially visible set: from inside this room, no other rooms are drawn
} lv_room;

// An entrance to a building: a door, window or hatch. Its polygon is in the building's model.
typedef struct lv_doorway {
    bool front_is_outdoors;
    uint16_t room;
    lv_room_list visible; // the potentially visible set through this doorway
} lv_doorway;

typedef struct lv_doorways {
    size_t count;
    const lv_doorway *items;
} lv_doorways;

// An instance that is in a room which does not list it: furniture that extends into another room or outdoors, an
// outdoor object that extends indoors, or a scene's object.
typedef struct lv_overlap {
    lv_instance instance;
    lv_room_list rooms; // every room that it is in. The first is its own room, or the room by which it enters
    bool is_furniture;  // it is furniture of that first room
    bool is_outdoors;   // it is partly outdoors
} lv_overlap;

// A zeroed struct has no rooms.
typedef struct lv_interior {
    lv_arena arena; // owns all the arrays
    size_t room_count, building_count;
    lv_room *rooms;               // by ascending id
    lv_doorways *buildings;       // indexed by lv_instance.building
    lv_aabb bounds[LV_ROOM_USES]; // of the rooms of each use

    // Set by lv_interior_find_overlaps.
    size_t overlap_count;
    const lv_overlap *overlaps;
    lv_aabb outdoor_furniture; // the bounds of the furniture that is partly outdoors
} lv_interior;

// Computes each room's use and bounds. A content layer calls this after filling in the rest. False when memory ran out.
bool lv_interior_finish(lv_interior *interior);

// Appends each piece to the furniture of its room, and sorts the array. A piece whose room is missing is left out.
// False when memory ran out.
bool lv_interior_add_furniture(lv_interior *interior, lv_instance *pieces, size_t count);

void lv_interior_free(lv_interior *interior);

// Finds a room by id. NULL if there is none.
const lv_room *lv_interior_room(const lv_interior *interior, uint32_t id);

// The first room of the landblock's dungeon, or NULL if it has none.
const lv_room *lv_interior_dungeon(const lv_interior *interior);

// Returns true if a point in terrain space is inside the room's planes, with a polygon of the room above it and another
// below.
bool lv_room_contains(const lv_room *room, lv_vec3 point);

// Returns true if the game could have a player's feet at this point while the player is in the room. This is looser
// than lv_room_contains, because the game tests a sphere around the legs, and rooms may be open above or below.
bool lv_room_accepts_feet(const lv_room *room, lv_vec3 feet);

// As lv_room_contains, for a point on a floor: it tests the point at knee height above it.
bool lv_room_can_stand_at(const lv_room *room, lv_vec3 feet);

// A place to stand in the room: its origin if that is on a floor, or else the centre of its largest floor.
lv_vec3 lv_room_standpoint(const lv_room *room);
