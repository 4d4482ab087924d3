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
typedef struct lv_surroundings {
    LV_ARRAY(lv_triangle) triangles; // in the world
    LV_ARRAY(uint16_t) rooms;
} lv_surroundings;

// Finds those whose bounds touch a box. `body` is all that it may reach before the next gathering. Both are in the
// world.
void lv_surroundings_gather(lv_surroundings *around, lv_solids *solids, lv_box box, lv_capsule body,
                            lv_whereabouts where);

void lv_surroundings_free(lv_surroundings *around);
