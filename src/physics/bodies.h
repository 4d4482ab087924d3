// Rigid balls in a world: they roll, knock each other, and sleep once they have come to rest. The same balls on the
// same world do the same every time. One thread at a time, as solver.h says.
#pragma once

#include "physics/broad_phase.h"

enum { LV_MAX_BALLS = 100000 };

typedef struct lv_bodies {
    lv_sim_context sim;
    LV_ARRAY(lv_ball) balls; // oldest first
    lv_broad_phase near;
} lv_bodies;

// The solids must stay where they are. The caller closes the bodies even on failure.
bool lv_bodies_open(lv_bodies *bodies, lv_collision_world *collision, lv_error *err);
void lv_bodies_close(lv_bodies *bodies);

bool lv_bodies_add(lv_bodies *bodies, lv_launch launch, lv_error *err);
void lv_bodies_remove_oldest(lv_bodies *bodies);

// Moves them on by LV_BODY_TICK.
bool lv_bodies_tick(lv_bodies *bodies, lv_error *err);

bool lv_bodies_are_moving(const lv_bodies *bodies);

// Call it when the solids have been replaced by those of another world. If anything has changed for a sleeper, all
// wake.
void lv_bodies_follow_world(lv_bodies *bodies);

// Replaces `instances` with the balls as they are to be drawn, `fraction` of the way through the last tick. Each one's
// `number` is the id of its room, or 0. False when memory ran out.
bool lv_bodies_show(const lv_bodies *bodies, double fraction, lv_instances *instances);

// Describes balls to drop over a region.
typedef struct lv_ball_spawn {
    size_t count;
    lv_rect region; // of the world
    double radius, bounce;
    double height; // of their centres above the region's highest ground
    uint64_t seed;
} lv_ball_spawn;

// Adds them at random places, with no speed. One that would start in or under a model or another ball starts above it.
// Fails if the region has no ground.
bool lv_spawn_balls(lv_bodies *bodies, const lv_ball_spawn *spawn, lv_error *err);
