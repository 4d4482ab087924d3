// Moving the session's camera.
#pragma once

#include "viewer/session.h"
#include "world/places.h"

// At once, and flying at a speed that suits the place.
void lv_navigation_to(lv_session *s, lv_viewpoint viewpoint);

// To anything that `--at` takes.
bool lv_navigation_to_place(lv_session *s, const char *text, lv_error *err);

// To where the ground within `radius` metres of a point of the world is in view.
void lv_navigation_over(lv_session *s, lv_vec2 point, double radius);

void lv_navigation_to_bookmark(lv_session *s, const lv_bookmark *bookmark);

// Keeps the camera over the same samples, when the world gives way to itself at another scale.
void lv_navigation_rescale(lv_session *s, const lv_world *next);

void lv_navigation_switch_walking(lv_session *s);
void lv_navigation_switch_orbiting(lv_session *s);

// The middle of what is selected, in the world. False if nothing is.
bool lv_navigation_selection(lv_session *s, lv_sphere *round_it);

// Flies, orbits or walks, and moves the balls on.
bool lv_navigation_step(lv_session *s, const lv_flight_input *input, bool jump, double seconds, lv_error *err);

// Where the camera is. The game's forms are for the feet, as /loc is.
typedef struct lv_position {
    char metres[96];
    lv_game_position game;
} lv_position;

lv_position lv_navigation_position(const lv_session *s);
