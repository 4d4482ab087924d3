// Light, fog and sky objects by the time of day.
#include "layers/dat/sky.h"
#include "support/check.h"

// The keyframes that are reported for the game's sunny day.
static lv_dat_sky_key sunny_keys[] = {
    {0.08F, 0.31F, 90, 0.9F, {0xDC, 0xDC, 0xDC}, 0.45F, {0xC8, 0x86, 0xFF}, 0, 400, {0x17, 0x17, 0x25}, true},
    {0.3F, 0.71F, 90, 26, {0xFA, 0xD7, 0x97}, 0.35F, {0xE6, 0xE6, 0xFF}, 150, 2400, {0xC3, 0xC8, 0xDC}, true},
    {0.5F, 0.77F, 90, 67, {0xFA, 0xD7, 0x97}, 0.35F, {0xE6, 0xE6, 0xFF}, 150, 2400, {0xC3, 0xC8, 0xDC}, true},
    {0.9F, 0.5F, 270, 10, {0xFF, 0xFF, 0x96}, 0.4F, {0xC8, 0xB4, 0xFF}, 90, 800, {0x5A, 0x3C, 0x3C}, true},
};

static lv_daylight daylight_at(lv_dat_day_group group, double time) {
    lv_daylight light;
    lv_dat_daylight(&(lv_dat_sky){1, &group}, (lv_time_of_day){time, 0}, &light);
    return light;
}

static void the_default_day_has_the_first_group_and_others_vary(void **state) {
    assert_int_equal(LV_DEFAULT_TIME_OF_DAY.day, 3639);
    assert_int_equal(lv_dat_day_group_of(3639, 20), 0);
    unsigned seen = 0;
    for (long day = 3600; day < 3960; day++)
        seen |= 1U << lv_dat_day_group_of(day, 20);
    assert_int_equal(seen, (1U << 20) - 1);
}

static void noon_lights_flat_terrain_as_the_game_does(void **state) {
    const lv_daylight noon = daylight_at((lv_dat_day_group){.key_count = 4, .keys = sunny_keys}, 0.5);
    const lv_vec3 light = lv_vec3_add_scaled(noon.terrain_ambient, noon.sun_colour, noon.sun.z);
    assert_near_vec3(((lv_vec3){lv_min(light.x, 1), light.y, light.z}), 0.01, 1, 0.91, 0.77);
    assert_near_vec3(noon.sun, 1e-6, cos(lv_radians(67)), 0, sin(lv_radians(67)));
    assert_near(noon.ambient.z, 0.35 + 0.2 * 0.77, 1e-6);
    assert_that(noon.fog_start == 150 && noon.fog_end == 2400);
}

static void keyframes_are_interpolated_and_wrap_at_midnight(void **state) {
    const lv_dat_day_group sunny = {.key_count = 4, .keys = sunny_keys};
    assert_near(daylight_at(sunny, 0.7).fog_end, 1600, 0.01);
    assert_near(daylight_at(sunny, 0.7).sun.y, -cos(lv_radians(38.5)), 1e-6); // from east to west by way of south
    assert_near(daylight_at(sunny, 0.95).fog_end, 600, 0.01);
    assert_near(daylight_at(sunny, 0.95).fog_colour.x, (0x5A + 0x17) / 510.0, 1e-6);
    assert_near(daylight_at(sunny, 0.01).fog_end, 400, 0); // before the first

    lv_dat_sky_key dark = {.ambient_brightness = 0.05F, .ambient_colour = {255, 0, 0}, .fog_end = 9};
    const lv_daylight night = daylight_at((lv_dat_day_group){.key_count = 1, .keys = &dark}, 0.3);
    assert_that(night.terrain_ambient.x == 0.2 && night.fog_end == 0);
    assert_near(daylight_at((lv_dat_day_group){0}, 0.3).terrain_ambient.y, 0.3, 1e-6);
}

static void sky_objects_rise_and_set_and_follow_their_keyframes(void **state) {
    lv_dat_sky_object objects[] = {
        {0, 0, 30, 99, 0.001F, 0, 1}, {0.25F, 0.75F, 0, 180, 0, 0, 2}, {0.75F, 0.25F, 0, 180, 0, 0, 3, 5}};
    lv_dat_sky_change early[] = {{9}, {0, 0, 90, 0, 20, 0}}, late[] = {{0, 7, 0, 100, 60, 50}};
    lv_dat_sky_key keys[] = {{.begin = 0, .change_count = 2, .changes = early},
                             {.begin = 0.75F, .change_count = 1, .changes = late}};
    const lv_dat_day_group group = {3, 2, objects, keys};

    const lv_daylight morning = daylight_at(group, 0.375);
    const lv_sky_object *dome = &morning.objects[0], *sun = &morning.objects[1];
    assert_that(morning.object_count == 2 && dome->model == 1 && sun->model == 2 && !sun->is_over_terrain);
    assert_near_vec3(lv_quat_rotate(sun->rotation, (lv_vec3){1, 0, 0}), 1e-9, sqrt(0.5), 0, sqrt(0.5));
    assert_near_vec3(lv_quat_rotate(dome->rotation, (lv_vec3){0, 1, 0}), 1e-9, sqrt(0.75), 0, 0.5); // east, then raised
    assert_near_vec3(((lv_vec3){dome->opacity, dome->glow, dome->sun_fraction}), 1e-9, 0.5, 0.4, 1);
    assert_that(sun->opacity == 1 && sun->glow < 0);
    assert_near(dome->scroll.x, 0.001, 1e-9);

    assert_int_equal(daylight_at(group, 0.75).objects[0].model, 2); // the dome is wholly transparent
    assert_int_equal(daylight_at(group, 0.9).objects[0].model, 7);
    const lv_daylight midnight = daylight_at(group, 0);
    assert_that(midnight.object_count == 2 && midnight.objects[1].model == 3 && midnight.objects[1].is_over_terrain);
    assert_near_vec3(lv_quat_rotate(midnight.objects[1].rotation, (lv_vec3){1, 0, 0}), 1e-9, 0, 0, 1);
}

static void the_built_in_sun_goes_from_east_to_west_and_night_is_dark(void **state) {
    lv_daylight morning, evening, night;
    lv_daylight_built_in(7.0 / 24, &morning);
    lv_daylight_built_in(17.0 / 24, &evening);
    lv_daylight_built_in(1.0 / 24, &night);
    assert_that(morning.sun.x > 0.9 && evening.sun.x < -0.9 && night.sun.z > 0.5);
    assert_that(night.sun_colour.y > 0 && night.sun_colour.y < 0.1 * morning.sun_colour.y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_day_has_the_first_group_and_others_vary),
        cmocka_unit_test(noon_lights_flat_terrain_as_the_game_does),
        cmocka_unit_test(keyframes_are_interpolated_and_wrap_at_midnight),
        cmocka_unit_test(sky_objects_rise_and_set_and_follow_their_keyframes),
        cmocka_unit_test(the_built_in_sun_goes_from_east_to_west_and_night_is_dark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
