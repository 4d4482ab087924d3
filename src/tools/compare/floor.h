// The floor under a point in a room.
#pragma once

#include "physics/collision_world.h"

// Returns the world-space height of the surface that someone in room `id` would stand on: the one nearest to their
// feet, among the collision triangles of the room and its furniture, since stairs are often furniture. If there is
// none, as in a shaft, it is whatever is below. NaN if the room is missing, or the point is not over it.
double lv_floor_height(lv_collision_world *collision, uint32_t id, lv_vec3 feet);
