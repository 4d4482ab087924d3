// The particles that are alive at a step. Each one's birth is a formula of its number, and its place of its age.
#pragma once

#include "core/array.h"
#include "model/motion/motion.h"

enum { LV_MAX_EMISSION_PARTICLES = 4096 }; // alive at once. The oldest of any more are left out

typedef struct lv_particle {
    lv_transform transform; // in terrain space
    double scale, opacity;
} lv_particle;

typedef LV_ARRAY(lv_particle) lv_particles;

// Replaces the list's contents, youngest first. False when memory ran out.
bool lv_particles_at(const lv_mover *parent, const lv_emission *emission, double step, lv_particles *particles);

// The frame that an emission is attached to, in terrain space.
lv_transform lv_emission_parent(const lv_mover *parent, const lv_emission *emission, double step);

// The steps from the start of one run to the death of its last particle. It may be infinite.
double lv_emission_length(const lv_emission *emission);

// Metres from that frame's origin within which every particle lies whole.
double lv_emission_reach(const lv_emission *emission);
