// The least gap between a thing and whatever is under it, triangle against triangle, along the land's own up.
#pragma once

#include "physics/collision_world.h"

typedef struct lv_gap {
    double size;  // infinite if nothing is under it, and zero if it reaches into that
    lv_vec3 foot; // the point of the thing where that is
} lv_gap;

// The box round a thing's own triangles, on the land. Empty if it has none.
lv_aabb lv_gap_bounds(lv_collision_world *collision, const lv_instance *instance);

// What may be under it is the ground less its cuts, the sea, and anything but scenery that reaches lower than it does.
// `room` is the id of the one that it is in, where there is neither ground nor sea, or 0. The search ends at the first
// gap that is no more than `enough`.
lv_gap lv_gap_under(lv_collision_world *collision, const lv_instance *instance, uint32_t room, double enough);

// What stands in a box of the land.

typedef void lv_collider_visitor(void *context, const lv_collider *solid);

typedef struct lv_nearby {
    lv_aabb box; // which the visitor may shrink, or empty to end the search
    bool with_scenery;
    lv_collider_visitor *visit;
    void *context;
} lv_nearby;

// Visits each building, object and lining whose drawn bounds touch the box, and the buildings' rooms and furniture.
void lv_nearby_visit(lv_collision_world *collision, const lv_nearby *nearby);

// The same for one landblock's layer.
void lv_nearby_visit_set(const lv_collider_set *colliders, const lv_nearby *nearby);
