// The flying and orbiting camera.
#include "support/check.h"
#include "viewer/flight.h"

static const lv_flight EASTWARD = {{.eye = {48000, 48000, 100}, .heading = 90}, 10};

static lv_vec3 flown(lv_flight from, lv_flight_input input, double seconds, int steps) {
    lv_flight flight = from;
    for (int step = 0; step < steps; step++)
        flight = lv_flight_step(flight, &input, seconds / steps);
    return lv_vec3_sub(flight.camera.eye, from.camera.eye);
}

static void distance_depends_on_time_and_not_on_frame_rate(void **state) {
    for (int steps = 1; steps <= 1000; steps *= 10)
        assert_near_vec3(flown(EASTWARD, (lv_flight_input){.move = {0, 1, 0}}, 3, steps), 1e-6, 30, 0, 0);
}

static void keys_move_relative_to_the_view(void **state) {
    lv_flight diving = EASTWARD;
    diving.camera.pitch = -30;
    assert_near_vec3(flown(diving, (lv_flight_input){.move = {0, 1, 0}}, 1, 1), 1e-6, 5 * sqrt(3), 0, -5);
    assert_near_vec3(flown(diving, (lv_flight_input){.move = {1, 0, 0}}, 1, 1), 1e-6, 0, -10, 0);
    assert_near_vec3(flown(diving, (lv_flight_input){.move = {0, 0, 1}, .fast = true}, 1, 1), 1e-6, 0, 0, 50);
    assert_near(lv_vec3_length(flown(EASTWARD, (lv_flight_input){.move = {1, 1, 1}}, 1, 1)), 10, 1e-6);
}

static void turning_and_the_wheel_have_limits(void **state) {
    const lv_flight turned = lv_flight_step(EASTWARD, &(lv_flight_input){.turn = {-100, 200}, .wheel = 2}, 0);
    assert_near(turned.camera.heading, 350, 1e-9);
    assert_near(turned.camera.pitch, 90, 0);
    assert_near(turned.speed, 15.625, 1e-9);
    assert_that(lv_flight_step(EASTWARD, &(lv_flight_input){.wheel = -1e4}, 0).speed > 0);
}

static void an_orbit_keeps_its_centre_in_place(void **state) {
    const lv_vec3 centre = {48030, 48004, 97};
    const lv_camera orbited =
        lv_flight_orbit(EASTWARD.camera, centre, &(lv_flight_input){.turn = {70, -35}, .wheel = 1});
    const lv_view view = lv_view_of(&orbited, 1, 1);
    const lv_vec3 to_centre = lv_vec3_sub(centre, orbited.eye);
    const lv_vec3 seen = {lv_vec3_dot(to_centre, view.right), lv_vec3_dot(to_centre, view.up),
                          lv_vec3_dot(to_centre, view.forward)};
    assert_near_vec3(lv_vec3_scale(seen, 1.25), 1e-9, -4, -3, 30);
    assert_that(orbited.heading == 160 && orbited.pitch == -35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_depends_on_time_and_not_on_frame_rate),
        cmocka_unit_test(keys_move_relative_to_the_view),
        cmocka_unit_test(turning_and_the_wheel_have_limits),
        cmocka_unit_test(an_orbit_keeps_its_centre_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
