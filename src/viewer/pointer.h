// The mouse over the 3D view. The left button selects, places and drags, the right looks around, and the middle orbits.
#pragma once

#include <SDL.h>

#include "viewer/session.h"

// Zero is no button held. The editor keeps the state of a drag, and the session that of a rubber band.
typedef struct lv_pointer {
    bool may_grab;      // the left button is down, and the pointer has not yet moved far enough to start a drag
    lv_vec2 pressed_at; // points
    lv_handle pressed_on;
    bool is_looking, is_orbiting;
    lv_vec3 pivot;
} lv_pointer;

// Adds any turning and wheel movement to `flight`.
void lv_pointer_handle_event(lv_pointer *pointer, lv_session *s, const SDL_Event *event, bool is_on_panel,
                             lv_flight_input *flight);

// Tells whether the pointer is over the 3D view, and finds the handle under it. Call it after the panels' pass.
void lv_pointer_set_on_view(lv_session *s, bool is_on_view);

// Moves what is dragged or previewed under the pointer. Call it after the pointer and the camera have moved.
void lv_pointer_update_drag(lv_session *s);
