// The triangles that a body can touch. Walker and balls both collide with these and nothing else.
//
// A body in a room meets that room, those beyond the openings that it reaches, and all that overlaps them. It never
// meets the land, which is how it gets into a dat cellar, and it meets what stands outdoors only while it reaches a way
// out. A body outdoors meets the land, what stands there or sticks out of doors, and the rooms whose doorways it
// reaches.
#pragma once

#include "physics/collision_world.h"

#define LV_GRAVITY 9.8 // metres a second, each second

// Zero is empty. It keeps its memory from one gathering to the next.
typedef struct lv_nearby_triangles {
    LV_ARRAY(lv_triangle) triangles; // in the world
    LV_ARRAY(uint16_t) rooms;
} lv_nearby_triangles;

// Finds those whose bounds touch a box. `body` is all that it may reach before the next gathering. Both are in the
// world.
void lv_nearby_triangles_gather(lv_nearby_triangles *nearby, lv_collision_world *collision, lv_aabb box,
                                lv_capsule body, lv_room_location where);

void lv_nearby_triangles_free(lv_nearby_triangles *nearby);
