// The mouse, where it is over the world: left selects, places and drags; right looks round; middle goes round.
#pragma once

#include <SDL.h>

#include "viewer/session.h"

// Zero is no button held. The drag of a thing is the editor's own.
typedef struct lv_pointer {
    bool may_grab; // the left button has gone down on a thing, and has yet to move far
    lv_vec2 pressed_at;
    bool is_looking, is_circling;
    lv_vec3 pivot;
} lv_pointer;

// For every event. What it does to the flight is added to `flight`.
void lv_pointer_take(lv_pointer *pointer, lv_session *s, const SDL_Event *event, bool is_on_panel,
                     lv_flight_input *flight);

// Brings what is being dragged under the pointer, once that and the camera have moved.
void lv_pointer_pull(lv_session *s);
