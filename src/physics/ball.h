// One rigid ball colliding with the world, in world space. bodies.h simulates many, and collides them with each other.
#pragma once

#include "physics/solver.h"
#include "physics/terrain_collision.h"

typedef struct lv_ball_launch {
    lv_sphere sphere;
    lv_vec3 velocity;
    double bounce; // restitution: the fraction of its speed that it keeps when it bounces off the world
    uint32_t room; // the id of the room that it starts in, or 0
} lv_ball_launch;

typedef enum lv_ball_status {
    LV_BALL_FREE_MOVING,  // over the ground, or in a room
    LV_BALL_IN_GAP,       // it fell through a cutout or off the map, and may have drifted under the terrain
    LV_BALL_BELOW_GROUND, // it tunnelled through the terrain, which is a bug in landview
} lv_ball_status;

typedef struct lv_ball {
    lv_body_state motion;
    lv_transform previous_transform; // the transform before the last tick
    double radius, bounce;
    lv_room_location location;
    lv_ground_side side;
    lv_ball_status status;
    bool is_asleep;
    bool is_gone;           // it has fallen below the whole world, and is no longer simulated
    double max_penetration; // its deepest penetration of a surface so far, in metres

    lv_body *body;
    double still_time;    // seconds
    lv_vec3 rebound;      // the velocity with which it will leave the surface that it has just hit
    lv_vec3 rest_offsets; // the sum of its contact offsets when it fell asleep
    lv_nearby_triangles nearby;
    lv_capsule gathered; // the volume for which `nearby` is valid
} lv_ball;

// The state that all balls share.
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

// Returns true if the ball has left the world through a cutout or over the edge of the map.
static inline bool lv_ball_has_left(const lv_ball *ball) {
    return ball->status == LV_BALL_IN_GAP && (ball->is_gone || ball->side != LV_DOWN_A_CUTOUT);
}

// The ball's displacement in the next tick if it hit nothing.
lv_vec3 lv_ball_predicted_move(const lv_ball *ball);

lv_ball lv_ball_new(lv_sim_context *sim, lv_ball_launch launch);
void lv_ball_free(lv_ball *ball);

// Moves the ball and stops it. A position that is underground, and not in a room or cutout, is raised to the surface.
void lv_ball_teleport(lv_sim_context *sim, lv_ball *ball, lv_vec3 centre);

void lv_ball_wake(lv_ball *ball);

// Call this after the collision world has been replaced. A ball that is now underground is put on the surface. Returns
// true if that happened, or if the ball is asleep and what it rested on has changed.
bool lv_ball_world_changed(lv_sim_context *sim, lv_ball *ball);

// Call these before and after lv_solver_tick, for each moving ball.
void lv_ball_begin_tick(lv_sim_context *sim, lv_ball *ball);
void lv_ball_end_tick(lv_sim_context *sim, lv_ball *ball);
