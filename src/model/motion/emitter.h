// A particle emitter's settings. Lengths are in metres, and times in seconds unless they are called steps.
#pragma once

#include "math/vec.h"
#include "model/asset_id.h"

// A particle's offset at age t, from where it was born. O is that place's offset from the parent.
typedef enum lv_particle_path {
    LV_PATH_STILL,
    LV_PATH_STRAIGHT,  // A t
    LV_PATH_PARABOLIC, // A t + B t^2 / 2
    LV_PATH_SWARM,     // A t + (C.x cos B.x t, C.y sin B.y t, C.z cos B.z t)
    LV_PATH_EXPLODE,   // D A.x t + B t^2 + (0, 0, A.z t), for a random direction D that C stretches
    LV_PATH_IMPLODE,   // O cos A.x t + B t^2, once C has stretched O
} lv_particle_path;

// Each particle multiplies the vector by a factor between the two.
typedef struct lv_varied_vector {
    lv_vec3 vector;
    double min, max;
    bool is_local; // it is turned with the parent, at birth
} lv_varied_vector;

// Runs from `first` to `last` over a particle's life. Each particle varies each end by up to `spread`.
typedef struct lv_fade {
    double first, last, spread;
} lv_fade;

#define LV_MIN_PARTICLE_SCALE 0.1
#define LV_MAX_PARTICLE_SCALE 10.0

typedef struct lv_emitter {
    lv_model_id model;
    double model_radius;
    double range; // from the eye, beyond which it is not drawn

    double interval;               // steps between births; at least 1, and infinite for none
    double first_batch, max_alive; // whole numbers
    double total;                  // of births; may be infinite
    double life, life_spread;

    lv_particle_path path;
    lv_varied_vector scatter; // births lie on a ring across this axis, or in a ball if it is zero
    lv_varied_vector a, b, c;
    bool spins; // by the rotation vector C t
    bool follows_parent;
    lv_fade scale, translucency;
} lv_emitter;
