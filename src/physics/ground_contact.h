// Where an upright capsule can be, among some triangles. This is the geometry of one stride; walker.h has the rest.
#pragma once

#include "physics/nearby_triangles.h"

// Metres. These are the game's, whose player is two such spheres.
#define LV_WALKER_RADIUS 0.48
#define LV_WALKER_HEIGHT 1.835
#define LV_STEP_UP 0.6
#define LV_STEP_DOWN 1.5

// A capsule is placed by its base, which is its lowest point.
static inline lv_capsule lv_walker_capsule(lv_vec3 base) {
    return (lv_capsule){{base.x, base.y, base.z + LV_WALKER_RADIUS},
                        {base.x, base.y, base.z + LV_WALKER_HEIGHT - LV_WALKER_RADIUS},
                        LV_WALKER_RADIUS};
}

typedef struct lv_stride {
    lv_vec3 base;   // where it wants to be
    double highest; // the z of the highest point that it may stand on
    double lowest;  // the z down to which its base follows the ground
    double leeway;  // metres that it may be pushed aside
} lv_stride;

typedef enum lv_support {
    LV_UNSUPPORTED,
    LV_STANDING,   // on ground that is no steeper than the limit
    LV_CLAMBERING, // on the edge of a step, or on a short steep face that has such ground just beyond it
} lv_support;

typedef struct lv_foothold {
    lv_vec3 base;
    lv_support support;
    double touch_z; // of the point that it rests on
} lv_foothold;

// The box whose triangles the next function needs.
lv_box lv_stride_reach(const lv_stride *stride);

// Stands the capsule on what is there, and pushes it level out of what it cannot stand on, so that it slides along
// walls and never climbs them. False if that leaves it overlapping something.
bool lv_foothold_find(const lv_surroundings *around, const lv_stride *stride, lv_foothold *found);

// The z of the floor straight under a capsule, which on a slope is a little below its base. -INFINITY if there is
// none so near.
double lv_foothold_floor(const lv_surroundings *around, lv_vec3 base);
