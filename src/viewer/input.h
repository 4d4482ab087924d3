// Hands each of SDL's events to the panels, the pointer or an action.
#pragma once

#include "viewer/panels/panels.h"
#include "viewer/pointer.h"

// Zero is nothing held.
typedef struct lv_input {
    lv_pointer pointer;
    SDL_Scancode held[LV_MOVES]; // the key that each move is being held by
    bool is_key_spent;           // on an action, so that the letter which it types is not for a field

    // Since the last gathering.
    lv_flight_input flight;
    bool jump;
    bool is_exposed; // the window must be shown again
} lv_input;

// Takes all waiting events. It first sleeps until there is one, for at most `wait` seconds.
void lv_input_gather(lv_input *input, lv_session *s, lv_panels *panels, double wait);
