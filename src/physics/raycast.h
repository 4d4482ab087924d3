// Ray casts against the terrain, the sea and the visual triangles of models at full detail. The offsets that exist only
// for drawing, the nudge and LV_ROOM_LIFT, are ignored.
//
//     const lv_hit hit = lv_raycast(&collision, eye, (lv_vec3){0, 0, -1}, LV_ALL_KINDS);
//     if (hit.kind != LV_KIND_SKY)
//         printf("%s at %f m\n", lv_kind_name(hit.kind), hit.distance);
#pragma once

#include "physics/collision_world.h"

// The point and the normal are in world space.
typedef struct lv_hit {
    lv_kind kind;    // LV_KIND_SKY if nothing was hit
    double distance; // metres
    lv_vec3 point;
    lv_vec3 normal;       // for terrain, that of its upper side; otherwise that of the side that was hit
    lv_instance instance; // not set for sky, terrain or water
} lv_hit;

// Casts an unbounded ray in world space. The direction may have any non-zero length. Both sides of a surface are hit.
//
// The rules are those of drawing: outdoor geometry does not exist inside a room, a dungeon exists only for a ray that
// starts in it, and a surface that is coplanar with the ground wins against it.
lv_hit lv_raycast(lv_collision_world *collision, lv_vec3 origin, lv_vec3 direction, lv_kinds kinds);

// As lv_raycast, for a segment of a ray whose direction has unit length.
lv_hit lv_raycast_along(lv_collision_world *collision, lv_ray ray, lv_kinds kinds);

// Casts a ray for picking, so that it hits what is drawn. `location` is where the eye was last known to be. The ray
// passes through the back faces of rooms, and ignores furniture unless `kinds` includes rooms. `dynamic` are extra
// instances that are not part of the world.
lv_hit lv_raycast_visible(lv_collision_world *collision, lv_ray ray, lv_kinds kinds, lv_room_location location,
                          lv_instances dynamic);

// Casts straight down from a point in world space. The sea and spawns do not count, because they support nothing.
static inline bool lv_raycast_finds_anything_below(lv_collision_world *collision, lv_vec3 point) {
    const lv_kinds kinds = LV_ALL_BUT_SPAWNS & ~LV_KINDS_OF(LV_KIND_WATER);
    return lv_raycast(collision, point, (lv_vec3){0, 0, -1}, kinds).kind != LV_KIND_SKY;
}
