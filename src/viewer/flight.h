// The free-flying and orbiting camera, as pure functions from state and input to state. It knows nothing of windows or
// keys.
#pragma once

#include "visibility/camera.h"

typedef struct lv_flight {
    lv_camera camera;
    double speed; // metres a second
} lv_flight;

typedef struct lv_flight_input {
    lv_vec3 move; // each -1, 0 or 1: to the right, along the line of sight, and straight up
    bool fast;
    lv_vec2 turn; // degrees to the right and up, since the last step
    double wheel; // notches since the last step; up is faster
} lv_flight_input;

// The distance flown depends only on the time, not on the frame rate.
lv_flight lv_flight_step(lv_flight flight, const lv_flight_input *input, double seconds);

// A speed that suits a view of something this far away.
double lv_flight_speed_for(double distance);

// Orbits the camera around a point, which keeps its position on screen. The wheel changes the distance.
lv_camera lv_flight_orbit(lv_camera camera, lv_vec3 centre, const lv_flight_input *input);
