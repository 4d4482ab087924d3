// Fitting an upright capsule among triangles. This is the geometry of one substep of character.h.
#pragma once

#include "physics/nearby_triangles.h"

// Metres. These are the game's values; its player is two spheres of this radius.
#define LV_CHARACTER_RADIUS 0.48
#define LV_CHARACTER_HEIGHT 1.835
#define LV_STEP_UP 0.6
#define LV_STEP_DOWN 1.5

// A capsule is placed by its base, which is its lowest point.
static inline lv_capsule lv_character_capsule(lv_vec3 base) {
    return (lv_capsule){{base.x, base.y, base.z + LV_CHARACTER_RADIUS},
                        {base.x, base.y, base.z + LV_CHARACTER_HEIGHT - LV_CHARACTER_RADIUS},
                        LV_CHARACTER_RADIUS};
}

typedef struct lv_character_move {
    lv_vec3 base;    // the desired position
    double highest;  // the z of the highest point that the capsule may stand on
    double lowest;   // the lowest z to which the base snaps down to the ground
    double max_push; // metres that the capsule may be pushed sideways
} lv_character_move;

typedef enum lv_support {
    LV_UNSUPPORTED,
    LV_STANDING,     // on ground that is no steeper than the limit
    LV_ON_STEP_EDGE, // on the edge of a step, or on a short steep face with walkable ground just beyond
} lv_support;

typedef struct lv_ground_contact {
    lv_vec3 base;
    lv_support support;
    double touch_z; // of the point that it rests on
} lv_ground_contact;

// The box that contains every triangle that lv_ground_contact_find needs.
lv_aabb lv_character_move_bounds(const lv_character_move *move);

// Rests the capsule on the surface below, and pushes it horizontally out of anything that it cannot stand on, so that
// it slides along walls and never climbs them. False if it still overlaps something.
bool lv_ground_contact_find(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_ground_contact *found);

// The z of the floor directly under a capsule, which on a slope is a little below the base. -INFINITY if there is no
// floor that close.
double lv_ground_contact_floor(const lv_nearby_triangles *nearby, lv_vec3 base);
