#include "viewer/flight.h"

// Metres a second.
#define SLOWEST 0.05
#define FASTEST 1e6

#define NOTCH_FACTOR 1.25
#define FAST_FACTOR 5.0
#define SECONDS_TO_ARRIVE 4.0

lv_flight lv_flight_step(lv_flight flight, const lv_flight_input *input, double seconds) {
    lv_camera *camera = &flight.camera;
    camera->heading = fmod(fmod(camera->heading + input->turn.x, 360) + 360, 360);
    camera->pitch = lv_clamp(camera->pitch + input->turn.y, -90, 90);
    flight.speed = lv_clamp(flight.speed * pow(NOTCH_FACTOR, input->wheel), SLOWEST, FASTEST);

    lv_vec3 way = {0, 0, input->move.z};
    way = lv_vec3_along(way, lv_vec3_direction(camera->heading + 90, 0), input->move.x);
    way = lv_vec3_along(way, lv_vec3_direction(camera->heading, camera->pitch), input->move.y);
    // Two keys are no faster than one. Nor are they sped up where they nearly cancel, as forward and up do in a dive.
    const double distance = flight.speed * (input->fast ? FAST_FACTOR : 1) * seconds;
    camera->eye = lv_vec3_along(camera->eye, way, distance / lv_max(1, lv_vec3_length(way)));
    return flight;
}

double lv_flight_speed_for(double distance) {
    return lv_clamp(distance / SECONDS_TO_ARRIVE, 2, FASTEST);
}
