// The user's body in the world, while they walk, and the balls that they have thrown. It knows nothing of windows or
// keys.
#pragma once

#include "physics/bodies.h"
#include "physics/character.h"
#include "viewer/flight.h"

enum { LV_MAX_THROWN = 200 }; // beyond that, the oldest ball is taken away

// It must stay where it is once it has been begun.
typedef struct lv_player {
    lv_budget budget;
    lv_collision_world collision;
    lv_bodies bodies;
    lv_instances balls; // as they are to be drawn
    double owed;        // seconds that the balls are behind the clock
    bool is_walking;
    lv_character character, last_safe;
    double eye_lag; // metres that the eye is still above where a step has put it
} lv_player;

// The caller ends it even on failure.
bool lv_player_begin(lv_player *player, lv_world *world, lv_budget budget, lv_error *err);
void lv_player_end(lv_player *player);

// Walker and balls stay where they are, unless that is now in the ground. A walker with nothing left below flies.
void lv_player_set_world(lv_player *player, lv_world *world);

void lv_player_clear_balls(lv_player *player);

// Lets go at the eye, which is in the room with that id, or 0. From high up it starts just over what is below.
// Fails if there is nothing there.
bool lv_player_start_walking(lv_player *player, lv_vec3 eye, uint32_t room, lv_error *err);

bool lv_player_throw(lv_player *player, const lv_camera *camera, uint32_t room, lv_error *err);

// Moves the balls on, and a walker, whose eye goes into the camera. Only the level part of `move` counts.
bool lv_player_step(lv_player *player, const lv_flight_input *input, bool jump, double seconds, lv_camera *camera,
                    lv_error *err);

// Whether anything would move with no input.
bool lv_player_is_busy(const lv_player *player);
