// From SDL's events to what the user wants.
#pragma once

#include "viewer/flight.h"

typedef struct lv_input {
    lv_flight_input flight;
    int time_steps; // later in the day, or if negative earlier
    int throws;
    bool switch_nudge, switch_walking, jump, quit;
    char *dropped; // the path of a file that was dropped on the window, for the caller to SDL_free; or NULL
    bool changed;  // the picture may no longer be what the window should show
} lv_input;

// Takes all waiting events. It first sleeps until there is one, for at most `wait` seconds.
lv_input lv_input_gather(double wait);
