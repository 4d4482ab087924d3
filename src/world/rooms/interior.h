// The rooms of one landblock, and how they join each other and the outdoors: plain data, like the landblock itself.
// Rooms name each other by their index in the interior.
#pragma once

#include "core/arena.h"
#include "world/landblock.h"

// Metres by which rooms and their furniture are drawn high, so that a room's floor wins against its building's.
// Drawing only: lists and queries never see it.
#define LV_ROOM_LIFT 0.02

// The least z of the normal of a floor, or of any ground that can be stood on: 48.38 degrees.
#define LV_WALKABLE 0.66417414

enum { LV_NO_ROOM = UINT16_MAX }; // beyond a link, that means the outdoors

// In the room's own space.
typedef struct lv_room_shape {
    size_t polygon_count, plane_count;
    const lv_polygon *polygons; // walls, floors, ceilings and openings
    const lv_plane *planes;     // the room is in front of them all
    lv_aabb bounds;
    bool is_unseen; // it has no polygons, and is all that its planes enclose
} lv_room_shape;

typedef struct lv_room_list {
    size_t count;
    const uint16_t *items;
} lv_room_list;

// An opening in a room.
typedef struct lv_portal {
    const lv_polygon *polygon; // one of the shape's
    bool room_is_in_front;
    uint16_t beyond;
} lv_portal;

typedef enum lv_room_use {
    LV_ROOM_OF_BUILDING, // it can be reached from a doorway
    LV_ROOM_STRAY,       // it cannot, but was made to be: a leftover, which is drawn only for an eye that is put in it
    LV_ROOM_OF_DUNGEON,
    LV_ROOM_USES
} lv_room_use;

typedef struct lv_room {
    uint32_t id; // the game's
    lv_room_use use;
    bool has_daylight;
    lv_instance instance;
    const lv_room_shape *shape; // empty if it could not be read
    lv_aabb bounds;             // in the world
    size_t portal_count, furniture_count;
    const lv_portal *portals;
    lv_instance *furniture;
    lv_room_list visible; // from in here, no other room exists
} lv_room;

// The way in at a door, window or hatch. The building's model has its polygon.
typedef struct lv_doorway {
    bool front_is_outdoors;
    uint16_t room;
    lv_room_list visible; // through it, no other room exists
} lv_doorway;

typedef struct lv_doorways {
    size_t count;
    const lv_doorway *items;
} lv_doorways;

// A thing that is in a room which does not list it: furniture that reaches into another or outdoors, an outdoor object
// that reaches in, or an object of a scene.
typedef struct lv_overlap {
    lv_instance instance;
    lv_room_list rooms; // all that it is in. The first is its own, or the one that it enters by
    bool is_furniture;  // of that one
    bool is_outdoors;   // in part
} lv_overlap;

// Zero has no rooms.
typedef struct lv_interior {
    lv_arena arena; // holds all the rest
    size_t room_count, building_count;
    lv_room *rooms;               // by ascending id
    lv_doorways *buildings;       // by lv_instance.building
    lv_aabb bounds[LV_ROOM_USES]; // of the rooms of each use

    // Set by lv_interior_find_overlaps.
    size_t overlap_count;
    const lv_overlap *overlaps;
    lv_aabb outdoor_furniture; // round the furniture that is partly outdoors
} lv_interior;

// For a source, once it has filled in the rest: works out each room's use and bounds. False when memory ran out.
bool lv_interior_finish(lv_interior *interior);

void lv_interior_free(lv_interior *interior);

// NULL if there is none.
const lv_room *lv_interior_room(const lv_interior *interior, uint32_t id);

// The first room of the landblock's dungeon, or NULL if it has none.
const lv_room *lv_interior_dungeon(const lv_interior *interior);

// Whether a point of the world is inside the room's planes, with some polygon of it above and some below.
bool lv_room_contains(const lv_room *room, lv_vec3 point);

// Whether the game could have someone's feet at this point while they are in the room. That is laxer, since it goes by
// the middle of the legs, and rooms may be open above or below.
bool lv_room_admits(const lv_room *room, lv_vec3 feet);

// A place to stand in the room: its origin if that is on its floor, else the middle of a floor.
lv_vec3 lv_room_standpoint(const lv_room *room);
