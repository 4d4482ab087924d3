// The first thing that a ray meets: land, sea, or the drawn triangles of a model at full detail. Neither the nudge nor
// the rooms' lift is seen.
#pragma once

#include "physics/collision_world.h"

// In the world's coordinates.
typedef struct lv_hit {
    lv_kind kind;    // the sky, for nothing
    double distance; // metres
    lv_vec3 point;
    lv_vec3 normal;       // of the land's upper side; of anything else, on the side that was met
    lv_instance instance; // unless it is sky, terrain or water
} lv_hit;

// From a point of the world, without end, along a direction of any length but zero. Surfaces are met from either side.
//
// As in a picture: the outdoors is not there inside a room, a dungeon is there only for a ray that starts in it, and
// what lies in the very plane of the ground wins against it.
lv_hit lv_raycast(lv_collision_world *collision, lv_vec3 origin, lv_vec3 direction, lv_kinds kinds);

// The same for a stretch of a ray, whose direction is of unit length.
lv_hit lv_raycast_along(lv_collision_world *collision, lv_ray ray, lv_kinds kinds);

// The same as an eye sees along it: one that was last known to be `where`. It sees through a room's walls from behind,
// and no furniture if it sees no rooms. `dynamic` are things that are no part of the world.
lv_hit lv_raycast_seen(lv_collision_world *collision, lv_ray ray, lv_kinds kinds, lv_room_location where,
                       lv_instances dynamic);

// Straight down from a point of the world. The sea does not count, because it bears nothing up.
static inline bool lv_raycast_finds_anything_below(lv_collision_world *collision, lv_vec3 point) {
    const lv_kinds kinds = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_WATER);
    return lv_raycast(collision, point, (lv_vec3){0, 0, -1}, kinds).kind != LV_KIND_SKY;
}
