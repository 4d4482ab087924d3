#include "viewer/flight.h"

// Metres a second.
#define MIN_SPEED 0.05
#define MAX_SPEED 1e6

#define NOTCH_FACTOR 1.25
#define FAST_FACTOR 5.0
#define SECONDS_TO_ARRIVE 4.0

// Metres.
#define MIN_ORBIT_RADIUS 0.2
#define MAX_ORBIT_RADIUS 1e7

static void turn(lv_camera *camera, lv_vec2 degrees) {
    camera->heading = fmod(fmod(camera->heading + degrees.x, 360) + 360, 360);
    camera->pitch = lv_clamp(camera->pitch + degrees.y, -90, 90);
}

lv_flight lv_flight_step(lv_flight flight, const lv_flight_input *input, double seconds) {
    lv_camera *camera = &flight.camera;
    turn(camera, input->turn);
    flight.speed = lv_clamp(flight.speed * pow(NOTCH_FACTOR, input->wheel), MIN_SPEED, MAX_SPEED);

    lv_vec3 direction = {0, 0, input->move.z};
    direction = lv_vec3_add_scaled(direction, lv_vec3_direction(camera->heading + 90, 0), input->move.x);
    direction = lv_vec3_add_scaled(direction, lv_vec3_direction(camera->heading, camera->pitch), input->move.y);
    // Two keys are no faster than one. The direction is only ever shortened, so keys that nearly cancel, as forward and
    // up do in a dive, give a slow movement.
    const double distance = flight.speed * (input->fast ? FAST_FACTOR : 1) * seconds;
    camera->eye = lv_vec3_add_scaled(camera->eye, direction, distance / lv_max(1, lv_vec3_length(direction)));
    return flight;
}

double lv_flight_speed_for(double distance) {
    return lv_clamp(distance / SECONDS_TO_ARRIVE, 2, MAX_SPEED);
}

lv_camera lv_flight_orbit(lv_camera camera, lv_vec3 centre, const lv_flight_input *input) {
    const lv_view before = lv_view_of(&camera, 1, 1);
    const lv_vec3 offset = lv_vec3_sub(camera.eye, centre);
    const double distance = lv_vec3_length(offset);
    const double wanted = lv_clamp(distance / pow(NOTCH_FACTOR, input->wheel), MIN_ORBIT_RADIUS, MAX_ORBIT_RADIUS);
    turn(&camera, input->turn);

    const lv_view after = lv_view_of(&camera, 1, 1);
    lv_vec3 turned = lv_vec3_scale(after.right, lv_vec3_dot(offset, before.right));
    turned = lv_vec3_add_scaled(turned, after.up, lv_vec3_dot(offset, before.up));
    turned = lv_vec3_add_scaled(turned, after.forward, lv_vec3_dot(offset, before.forward));
    camera.eye = lv_vec3_add_scaled(centre, turned, distance > 0 ? wanted / distance : 0);
    return camera;
}
