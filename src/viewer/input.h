// Dispatches SDL's events to the panels, the pointer or an action.
#pragma once

#include "viewer/panels/panels.h"
#include "viewer/pointer.h"

// Zero is the initial state, with nothing held.
typedef struct lv_input {
    lv_pointer pointer;
    SDL_Scancode held[LV_MOVE_COUNT]; // the key that is holding each movement action
    bool is_key_consumed;             // the last key ran an action, so no field gets the character that it types
    lv_paths dropped;                 // the files of a drop that is not yet complete. The owner frees them

    // Results of the last lv_input_poll.
    lv_flight_input flight;
    bool jump;
    bool is_exposed; // the window's contents must be presented again
} lv_input;

// Handles all waiting events. If there are none, it waits up to `wait` seconds for one.
void lv_input_poll(lv_input *input, lv_session *s, lv_panels *panels, double wait);
