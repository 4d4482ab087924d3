// Measures the smallest gap between an instance and whatever is under it, triangle against triangle, along Z in terrain
// space. The search for nearby colliders that this needs is also used by other checks.
#pragma once

#include "physics/collision_world.h"

// Metres by which a support must reach below what it supports, so that no two hold each other up.
#define LV_MIN_SUPPORT_DEPTH 0.01

typedef struct lv_gap {
    double size;  // metres. Infinite if nothing is under the instance, and 0 if they touch or intersect
    lv_vec3 foot; // the point of the instance at which the gap is smallest
} lv_gap;

// The tight bounds of an instance's triangles, in terrain space. Empty if it has none.
lv_aabb lv_gap_bounds(lv_collision_world *collision, const lv_instance *instance);

// An instance may rest on the terrain outside cutouts, on the sea, or on any instance other than scenery that reaches
// lower than it does. `room` is the id of the room that it is in, or 0; a room has neither terrain nor sea. The search
// stops at the first gap that is at most `tolerance`.
lv_gap lv_gap_under(lv_collision_world *collision, const lv_instance *instance, uint32_t room, double tolerance);

// ---- Finding the colliders in a box of terrain space

typedef void lv_collider_visitor(void *context, const lv_collider *collider);

typedef struct lv_collider_query {
    lv_aabb box; // the visitor may shrink this, or empty it to end the search
    bool with_scenery;
    lv_collider_visitor *visit;
    void *context;
} lv_collider_query;

// Visits each building, object and lining whose visual bounds touch the box, and the buildings' rooms and furniture.
void lv_collider_query_world(lv_collision_world *collision, const lv_collider_query *nearby);
