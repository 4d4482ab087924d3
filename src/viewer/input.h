// From SDL's events to what the user wants.
#pragma once

#include "viewer/flight.h"

typedef struct lv_input {
    lv_flight_input flight;
    int time_steps; // later in the day, or if negative earlier
    bool switch_nudge, quit;
    bool changed; // the picture may no longer be what the window should show
} lv_input;

// Takes all waiting events. With `wait` it first sleeps until there is one.
lv_input lv_input_gather(bool wait);
