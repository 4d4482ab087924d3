// Moves the session's camera: jumps to places, and flying, orbiting and walking. Positions are in world space.
#pragma once

#include "viewer/session.h"
#include "world/places.h"

// Jumps there, switches to flying, and sets a speed that suits the place.
void lv_navigation_to(lv_session *s, lv_viewpoint viewpoint);

// A view of all of the land, in the part of the window that the sidebar leaves free.
lv_camera lv_navigation_whole_map(const lv_session *s);

// Jumps to anything that `--at` accepts.
bool lv_navigation_to_place(lv_session *s, const char *text, lv_error *err);

// Jumps to a view of the ground within `radius` metres of a point.
void lv_navigation_over(lv_session *s, lv_vec2 point, double radius);

// Jumps to a clear view of an instance, and selects it.
void lv_navigation_to_instance(lv_session *s, const lv_instance *instance);

void lv_navigation_to_bookmark(lv_session *s, const lv_bookmark *bookmark);

// Keeps the camera over the same height samples when `next`, the same world at another scale, replaces the current one.
void lv_navigation_rescale(lv_session *s, const lv_world *next);

void lv_navigation_toggle_walking(lv_session *s);
void lv_navigation_toggle_orbiting(lv_session *s);

// The bounding sphere of what is shown alone, or else of the selection. False if there is neither.
bool lv_navigation_selection_bounds(lv_session *s, lv_sphere *bounds);

// Flies, orbits or walks for `seconds`, and simulates the thrown balls.
bool lv_navigation_step(lv_session *s, const lv_flight_input *input, bool jump, double seconds, lv_error *err);

// The camera's position as text. The game's notations give the position of the feet, as /loc does.
typedef struct lv_position {
    char metres[96];
    lv_written_position written;
} lv_position;

lv_position lv_navigation_position(const lv_session *s);
