// The collision world: a world's instances and their triangles, indexed for ray casts and collision in terrain space.
// Everything is loaded on demand and cached, and no result depends on what is in the cache.
//
//     lv_collision_world collision = lv_collision_world_make(world, (lv_budget){0});
//     const lv_hit hit = lv_raycast(&collision, eye, direction, LV_ALL_KINDS);
//     const bool ok = lv_collision_world_check(&collision, &err);
//     lv_collision_world_free(&collision);
//
// It is for one thread at a time. After lv_world_update, free it and make a new one.
#pragma once

#include "physics/triangle_bvh.h"
#include "world/rooms/room_finder.h"
#include "world/world.h"

// Rays hit the visual geometry. Bodies collide with a model's collision geometry if it has any, and otherwise with the
// visual geometry without soft parts such as leaves.
typedef enum lv_geometry { LV_GEOMETRY_VISUAL, LV_GEOMETRY_COLLISION, LV_GEOMETRY_KINDS } lv_geometry;

// The parts of a landblock that are loaded separately.
typedef enum lv_collider_group {
    LV_COLLIDERS_BUILT, // buildings, objects and linings
    LV_COLLIDERS_SCENERY,
    LV_COLLIDERS_ROOMS, // plus an lv_room_use: the rooms of that use, and their contents
} lv_collider_group;

typedef struct lv_collider {
    lv_instance instance;
    uint16_t room; // the index of the room that it is, stands in or enters by; or LV_NO_ROOM
    lv_aabb bounds;
    uint32_t overlap; // its index in lv_interior.overlaps plus one, or 0
} lv_collider;

typedef struct lv_collider_set {
    LV_ARRAY(lv_collider) members;
    lv_bvh tree; // of their bounds
    bool has_buildings;
} lv_collider_set;

typedef struct lv_collision_world {
    lv_world *world;
    lv_room_finder finder;
    lv_bvh cutouts; // see lv_collision_world_cutouts
    bool has_cutouts;
    lv_cache cache;     // collider sets, BVHs, and the models that they are built from
    bool out_of_memory; // once this is set, results may be incomplete
} lv_collision_world;

// The world must outlive the result. Nothing is loaded or built yet.
lv_collision_world lv_collision_world_make(lv_world *world, lv_budget budget);
void lv_collision_world_free(lv_collision_world *collision);

// Fails if memory has run out in any query so far.
bool lv_collision_world_check(const lv_collision_world *collision, lv_error *err);

// Evicts the least recently used entries that exceed the budget. Call it between queries.
void lv_collision_world_trim(lv_collision_world *collision);

// The colliders of a landblock within the grid, valid until the next trim.
const lv_collider_set *lv_collision_world_colliders(lv_collision_world *collision, int bx, int by,
                                                    lv_collider_group group, lv_geometry geometry);

// A BVH over the world's cutouts.
const lv_bvh *lv_collision_world_cutouts(lv_collision_world *collision);

// A model's triangles, valid until the next trim.
const lv_triangle_bvh *lv_collision_world_bvh(lv_collision_world *collision, lv_model_id model, lv_geometry geometry);

// Locates a point in world space among the rooms; see lv_room_finder_locate.
lv_room_location lv_collision_world_locate(lv_collision_world *collision, lv_vec3 point, lv_room_location previous);
