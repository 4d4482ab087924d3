// A rigid-body simulation of balls: they roll, collide with each other, and sleep once they come to rest. The
// simulation is deterministic. It is for one thread at a time; see solver.h.
//
//     lv_bodies bodies;
//     bool ok = lv_bodies_open(&bodies, &collision, &err) &&
//               lv_bodies_add(&bodies, (lv_ball_launch){.sphere = {{110, 26, 80}, 0.25}}, &err);
//     while (ok && lv_bodies_are_moving(&bodies))
//         ok = lv_bodies_tick(&bodies, &err);
//     lv_bodies_close(&bodies);
#pragma once

#include "physics/broad_phase.h"

enum { LV_MAX_BALLS = 100000 };

typedef struct lv_bodies {
    lv_sim_context sim;
    LV_ARRAY(lv_ball) balls; // oldest first
    lv_broad_phase broad_phase;
} lv_bodies;

// Keeps the pointer to `collision`. The caller closes the bodies even on failure.
bool lv_bodies_open(lv_bodies *bodies, lv_collision_world *collision, lv_error *err);
void lv_bodies_close(lv_bodies *bodies);

bool lv_bodies_add(lv_bodies *bodies, lv_ball_launch launch, lv_error *err);
void lv_bodies_remove_oldest(lv_bodies *bodies);

// Advances the simulation by LV_BODY_TICK.
bool lv_bodies_tick(lv_bodies *bodies, lv_error *err);

bool lv_bodies_are_moving(const lv_bodies *bodies);

// Call this after the collision world has been replaced. If that affects any sleeping ball, all balls wake.
void lv_bodies_follow_world(lv_bodies *bodies);

// Replaces `instances` with the balls to draw, interpolated `fraction` of the way through the last tick. False when
// memory ran out.
bool lv_bodies_show(const lv_bodies *bodies, double fraction, lv_instances *instances);

// Describes balls to drop over a region.
typedef struct lv_ball_spawn {
    size_t count;
    lv_rect region; // in world space
    double radius, bounce;
    double height; // of their centres above the region's highest ground
    uint64_t seed;
} lv_ball_spawn;

// Adds stationary balls at random positions. A ball that would start in or under a model or another ball starts above
// it instead. Fails if the region has no ground.
bool lv_spawn_balls(lv_bodies *bodies, const lv_ball_spawn *spawn, lv_error *err);
