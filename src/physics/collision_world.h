// What stands in a world, filed for rays and for collision, in the land's coordinates. It is loaded as it is asked for,
// and no answer depends on what has been. One thread at a time.
#pragma once

#include "physics/triangle_bvh.h"
#include "world/rooms/room_finder.h"
#include "world/world.h"

// Rays meet what is drawn. Bodies meet that too, less leaves, except where a source has shapes of its own for them.
typedef enum lv_geometry { LV_GEOMETRY_VISUAL, LV_GEOMETRY_COLLISION, LV_GEOMETRY_KINDS } lv_geometry;

// The parts of a landblock that are loaded apart.
typedef enum lv_collider_group {
    LV_COLLIDERS_BUILT, // buildings, objects and linings
    LV_COLLIDERS_SCENERY,
    LV_COLLIDERS_ROOMS, // plus an lv_room_use: those rooms and all that is in them

} lv_collider_group;

typedef struct lv_collider {
    lv_instance instance;
    uint16_t room; // the index of the one that it is, or stands in, or enters by
    lv_aabb bounds;
    uint32_t overlap; // which of its interior's it is, from 1; or 0
} lv_collider;

typedef struct lv_collider_set {
    LV_ARRAY(lv_collider) members;
    lv_bvh tree; // of their bounds
    bool has_buildings;
} lv_collider_set;

typedef struct lv_collision_world {
    lv_world *world;
    lv_room_finder finder;
    lv_bvh cutouts;     // of the world's list
    lv_cache cache;     // collider sets, BVHs, and the models that those are made from
    bool out_of_memory; // once set, answers may lack things
} lv_collision_world;

// The world must outlive them. They need no memory yet, unless it has cuts.
lv_collision_world lv_collision_world_make(lv_world *world, lv_budget budget);
void lv_collision_world_free(lv_collision_world *collision);

// Fails if memory has run out in any query so far.
bool lv_collision_world_check(const lv_collision_world *collision, lv_error *err);

// Evicts what has gone unused the longest and does not fit the budget. Call it between queries.
void lv_collision_world_trim(lv_collision_world *collision);

// The first is for a landblock within the grid. Both results are valid until the next trim.
const lv_collider_set *lv_collision_world_colliders(lv_collision_world *collision, int bx, int by,
                                                    lv_collider_group group, lv_geometry geometry);

const lv_triangle_bvh *lv_collision_world_bvh(lv_collision_world *collision, lv_model_id model, lv_geometry geometry);

// The room that a point of the world is in, given where it was before.
lv_room_location lv_collision_world_locate(lv_collision_world *collision, lv_vec3 point, lv_room_location before);
