#include "viewer/flight.h"

// Metres a second.
#define SLOWEST 0.05
#define FASTEST 1e6

#define NOTCH_FACTOR 1.25
#define FAST_FACTOR 5.0
#define SECONDS_TO_ARRIVE 4.0

// Metres.
#define TIGHTEST_ORBIT 0.2
#define WIDEST_ORBIT 1e7

static void turn(lv_camera *camera, lv_vec2 degrees) {
    camera->heading = fmod(fmod(camera->heading + degrees.x, 360) + 360, 360);
    camera->pitch = lv_clamp(camera->pitch + degrees.y, -90, 90);
}

lv_flight lv_flight_step(lv_flight flight, const lv_flight_input *input, double seconds) {
    lv_camera *camera = &flight.camera;
    turn(camera, input->turn);
    flight.speed = lv_clamp(flight.speed * pow(NOTCH_FACTOR, input->wheel), SLOWEST, FASTEST);

    lv_vec3 way = {0, 0, input->move.z};
    way = lv_vec3_add_scaled(way, lv_vec3_direction(camera->heading + 90, 0), input->move.x);
    way = lv_vec3_add_scaled(way, lv_vec3_direction(camera->heading, camera->pitch), input->move.y);
    // Two keys are no faster than one. Nor are they sped up where they nearly cancel, as forward and up do in a dive.
    const double distance = flight.speed * (input->fast ? FAST_FACTOR : 1) * seconds;
    camera->eye = lv_vec3_add_scaled(camera->eye, way, distance / lv_max(1, lv_vec3_length(way)));
    return flight;
}

double lv_flight_speed_for(double distance) {
    return lv_clamp(distance / SECONDS_TO_ARRIVE, 2, FASTEST);
}

lv_camera lv_flight_orbit(lv_camera camera, lv_vec3 centre, const lv_flight_input *input) {
    const lv_view before = lv_view_of(&camera, 1, 1);
    const lv_vec3 offset = lv_vec3_sub(camera.eye, centre);
    const double distance = lv_vec3_length(offset);
    const double wanted = lv_clamp(distance / pow(NOTCH_FACTOR, input->wheel), TIGHTEST_ORBIT, WIDEST_ORBIT);
    turn(&camera, input->turn);

    const lv_view after = lv_view_of(&camera, 1, 1);
    lv_vec3 turned = lv_vec3_scale(after.right, lv_vec3_dot(offset, before.right));
    turned = lv_vec3_add_scaled(turned, after.up, lv_vec3_dot(offset, before.up));
    turned = lv_vec3_add_scaled(turned, after.forward, lv_vec3_dot(offset, before.forward));
    camera.eye = lv_vec3_add_scaled(centre, turned, distance > 0 ? wanted / distance : 0);
    return camera;
}
