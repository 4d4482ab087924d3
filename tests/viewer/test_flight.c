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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_depends_on_time_and_not_on_frame_rate),
        cmocka_unit_test(keys_move_relative_to_the_view),
        cmocka_unit_test(turning_and_the_wheel_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
