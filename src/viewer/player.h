// The character that the user walks as, and the balls that they have thrown. It also owns the window's collision world.
// It knows nothing of windows or keys.
#pragma once

#include "physics/bodies.h"
#include "physics/character.h"
#include "viewer/flight.h"

enum { LV_MAX_THROWN = 200 }; // beyond this, the oldest ball is removed

// A player must not move after lv_player_init.
typedef struct lv_player {
    lv_budget budget;
    lv_collision_world collision;
    lv_bodies bodies;
    lv_instances balls;         // as they are to be drawn
    double unsimulated_seconds; // how far the balls are behind the clock
    bool is_walking;
    lv_character character, last_safe;
    double eye_lag; // metres from where the eye should be after a step, which smooths stairs
} lv_player;

// The caller frees the player even on failure.
bool lv_player_init(lv_player *player, lv_world *world, lv_budget budget, lv_error *err);
void lv_player_free(lv_player *player);

// Call this after an edit or a reload. The character and the balls stay where they are, unless that is now underground.
// A character with nothing below it stops walking.
void lv_player_set_world(lv_player *player, lv_world *world);

void lv_player_clear_balls(lv_player *player);

// Drops the character from the eye, which is in the room with this id, or 0. From high up it starts a few metres above
// whatever is below. Fails if nothing is.
bool lv_player_start_walking(lv_player *player, lv_vec3 eye, uint32_t room, lv_error *err);

bool lv_player_throw(lv_player *player, const lv_camera *camera, uint32_t room, lv_error *err);

// Simulates the balls and, while walking, the character, which sets the camera's eye. The z of `move` is ignored.
bool lv_player_step(lv_player *player, const lv_flight_input *input, bool jump, double seconds, lv_camera *camera,
                    lv_error *err);

// Returns true if anything would move without input.
bool lv_player_is_busy(const lv_player *player);
