// One rigid ball against the world, in the world's coordinates. bodies.h runs many, and has them meet each other.
#pragma once

#include "physics/solver.h"
#include "physics/terrain_collision.h"

typedef struct lv_launch {
    lv_sphere sphere;
    lv_vec3 velocity;
    double bounce; // the share of its speed with which it leaves the world's surfaces
    uint32_t room; // the id of the one that it starts in, or 0
} lv_launch;

typedef enum lv_ball_status {
    LV_BALL_FREE_MOVING,  // over the ground, or in a room
    LV_BALL_IN_GAP,       // it went down a cut or past the edge of the map, and may since have drifted under the land
    LV_BALL_BELOW_GROUND, // with no such excuse, which is a fault of ours
} lv_ball_status;

typedef struct lv_ball {
    lv_motion motion;
    lv_transform before; // the last tick
    double radius, bounce;
    lv_room_location where;
    lv_ground_side side;
    lv_ball_status status;
    bool is_asleep;
    bool is_gone;   // it has fallen below the whole world, and is followed no further
    double deepest; // metres that it has ever been into a surface

    lv_body *body;
    double still_for;    // seconds
    lv_vec3 rebound;     // the velocity with which it is about to leave what it has just hit
    lv_vec3 rest_normal; // the sum of the ways to all that it touched when it fell asleep
    lv_nearby_triangles nearby;
    lv_capsule gathered; // what those hold good for
} lv_ball;

// What balls share.
typedef struct lv_sim_context {
    lv_collision_world *collision;
    lv_solver *solver;
    lv_contacts contacts;
} lv_sim_context;

static inline bool lv_ball_is_moving(const lv_ball *ball) {
    return !ball->is_asleep && !ball->is_gone;
}

static inline lv_sphere lv_ball_sphere(const lv_ball *ball) {
    return (lv_sphere){ball->motion.transform.origin, ball->radius};
}

static inline bool lv_ball_has_left(const lv_ball *ball) {
    return ball->status == LV_BALL_IN_GAP && (ball->is_gone || ball->side != LV_DOWN_A_CUTOUT);
}

// How far it would go in the next tick, if nothing were in its way.
lv_vec3 lv_ball_intent(const lv_ball *ball);

lv_ball lv_ball_new(lv_sim_context *sim, lv_launch launch);
void lv_ball_free(lv_ball *ball);

// Leaves it there with no speed. A place under the ground, and in no room or cut, stands for the ground above it.
void lv_ball_teleport(lv_sim_context *sim, lv_ball *ball, lv_vec3 centre);

void lv_ball_wake(lv_ball *ball);

// After the solids have been replaced. One that is now under the ground is put on it. True if it has been, or if it
// sleeps and what it lay on has changed.
bool lv_ball_follow_world(lv_sim_context *sim, lv_ball *ball);

// Either side of the solver's tick, for a ball that is moving.
void lv_ball_begin_tick(lv_sim_context *sim, lv_ball *ball);
void lv_ball_end_tick(lv_sim_context *sim, lv_ball *ball);
