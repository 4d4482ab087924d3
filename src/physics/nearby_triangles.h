// Gathers the triangles that a body can touch. The character and the balls collide with these and nothing else.
//
// A body in a room collides with that room, the rooms behind the portals that it touches, and everything that overlaps
// them. It never collides with the terrain, which is how it gets into a dat cellar, and it collides with outdoor
// instances only while it touches an exit. A body outdoors collides with the terrain, outdoor instances, furniture that
// sticks out, and the rooms whose doorways it touches.
#pragma once

#include "physics/collision_world.h"

#define LV_GRAVITY 9.8 // metres per second squared

// A zeroed struct is empty. Its memory is reused from one call to the next.
typedef struct lv_nearby_triangles {
    LV_ARRAY(lv_triangle) triangles; // in world space
    LV_ARRAY(uint16_t) rooms;
} lv_nearby_triangles;

// Finds the triangles whose bounds touch `box`. `body` covers everything that the body may touch before the next call.
// Both are in world space. This trims the collision world.
void lv_nearby_triangles_gather(lv_nearby_triangles *nearby, lv_collision_world *collision, lv_aabb box,
                                lv_capsule body, lv_room_location location);

void lv_nearby_triangles_free(lv_nearby_triangles *nearby);
