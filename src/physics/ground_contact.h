// Where an upright capsule can be, among some triangles. This is the geometry of one stride; walker.h has the rest.
#pragma once

#include "physics/nearby_triangles.h"

// Metres. These are the game's, whose player is two such spheres.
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
    lv_vec3 base;   // where it wants to be
    double highest; // the z of the highest point that it may stand on
    double lowest;  // the z down to which its base follows the ground
    double leeway;  // metres that it may be pushed aside
} lv_character_move;

typedef enum lv_support {
    LV_UNSUPPORTED,
    LV_STANDING,   // on ground that is no steeper than the limit
    LV_CLAMBERING, // on the edge of a step, or on a short steep face that has such ground just beyond it
} lv_support;

typedef struct lv_ground_contact {
    lv_vec3 base;
    lv_support support;
    double touch_z; // of the point that it rests on
} lv_ground_contact;

// The box whose triangles the next function needs.
lv_aabb lv_character_move_reach(const lv_character_move *move);

// Stands the capsule on what is there, and pushes it level out of what it cannot stand on, so that it slides along
// walls and never climbs them. False if that leaves it overlapping something.
bool lv_ground_contact_find(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_ground_contact *found);

// The z of the floor straight under a capsule, which on a slope is a little below its base. -INFINITY if there is
// none so near.
double lv_ground_contact_floor(const lv_nearby_triangles *nearby, lv_vec3 base);
