// Where a thing goes as it is carried over the ground. All of it is in the land's coordinates, and sees no cuts, or a
// building would fall into its own cellar.
#pragma once

#include "base/ray.h"
#include "world/world.h"

// Set the first two members and leave the rest zero.
typedef struct lv_grip {
    lv_vec3 start; // the thing's position, as its scene has it
    lv_vec3 point; // at which it is held

    bool is_fitted;
    double lift;    // sights meet the ground raised by this much, so that the point stays under the pointer
    lv_vec2 offset; // from there to the position
} lv_grip;

// The position for a line of sight. False if that meets no ground.
bool lv_grip_follow(lv_grip *grip, lv_world *world, lv_ray sight, lv_vec3 *position);

// A position moved to the nearest point of the map to `to`, in whole millimetres, and as far above the ground as it
// was. False where the map has a hole.
bool lv_carry(const lv_world *world, lv_vec3 *position, lv_vec2 to);
