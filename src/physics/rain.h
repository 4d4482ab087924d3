// A shower of balls over a part of the world.
#pragma once

#include "physics/bodies.h"

typedef struct lv_rain {
    size_t count;
    lv_rect region; // of the world
    double radius, bounce;
    double height; // of their centres above the region's highest ground
    uint64_t seed;
} lv_rain;

// Adds them at random places, with no speed. One that would start in or under a model or another ball starts above it.
// Fails if the region has no ground.
bool lv_rain_start(lv_bodies *bodies, const lv_rain *rain, lv_error *err);
