// Degrees as text, and what latitude does to the sun and the snow.
#include "support/maps.h"
#include "world/climate.h"
#include "world/daylight.h"
#include "world/degrees.h"

static void degrees_are_read_as_people_write_them(void **state) {
    const char *const forms[] = {"42.5063S 1.5218W",
                                 "s42.5063, w1.5218",
                                 "1.5218W 42.5063S",
                                 "42,5063S 1,5218W",
                                 "42°30'22.68\"S 1°31'18.48\"W",
                                 "42°30′22.68″S, 1°31′18.48″W",
                                 "42°30.378'S 1°31.308'W",
                                 "42 30 22.68 S 1 31 18.48 W",
                                 "-42.5063°, -1.5218°",
                                 "geo:-42.5063,-1.5218",
                                 "geo:-42.5063,-1.5218,30;u=10"};
    lv_error err;
    lv_vec2 degrees;
    for (size_t i = 0; i < LV_COUNT(forms); i++) {
        assert_ok(lv_degrees_parse(forms[i], &degrees, &err));
        CHECK(lv_vec2_distance(degrees, (lv_vec2){-1.5218, -42.5063}) < 1e-9, "%s is %f,%f", forms[i], degrees.x,
              degrees.y);
    }
    assert_string_equal(lv_degrees_format(degrees).text, "42.506300S 1.521800W");
    assert_that(lv_degrees_parse("42.5063, 1.5218", &degrees, &err) && isnan(degrees.x));
    assert_that(lv_degrees_parse("Newtown", &degrees, &err) && isnan(degrees.x));
    assert_false(lv_degrees_parse("91N 1E", &degrees, &err));
    assert_false(lv_degrees_parse("42°61'N 1°E", &degrees, &err));
}

static lv_vec3 sun_at(double latitude, int month, double hour, double north) {
    lv_daylight light;
    lv_daylight_on_globe((lv_time_of_day){hour / 24, .date = lv_date_of(2025, month, 21)}, latitude, north, &light);
    return light.sun;
}

static void the_sun_follows_latitude_date_and_time(void **state) {
    assert_near(lv_degrees(asin(sun_at(50, 6, 12, 0).z)), 90 - 50 + 23.44, 0.3);
    assert_near(lv_degrees(asin(sun_at(50, 12, 12, 0).z)), 90 - 50 - 23.44, 0.3);
    assert_that(sun_at(45, 3, 12, 0).y < -0.7 && sun_at(-45, 3, 12, 0).y > 0.7);
    assert_that(sun_at(-45, 3, 9, 0).x > 0.7 && sun_at(45, 3, 15, 0).x < -0.7);
    assert_that(sun_at(45, 3, 12, 90).x < -0.7);                          // north is along +x
    assert_near(lv_degrees(asin(sun_at(85, 6, 0, 0).z)), 23.44 - 5, 0.3); // the midnight sun
    assert_int_equal(lv_date_of(2025, 2, 29), 0);
}

static lv_climate climate_at(int latitude, const char *settings) {
    write_printf("land.asc", "ncols 2 nrows 2 xllcenter 10 yllcenter %d cellsize 0.005 1 2 3 4", latitude);
    opened o;
    must_open(&o, "land.asc", settings);
    const lv_climate climate = lv_climate_of(lv_world_terrain(o.world));
    lv_world_close(o.world);
    return climate;
}

static void snow_and_trees_follow_latitude_and_true_height(void **state) {
    assert_that(climate_at(38, "").tree_line > 1100); // above the Azores
    assert_that(climate_at(78, "").snow_line < 600 && climate_at(78, "").tree_line < 0);
    assert_near(climate_at(47, "height_scale=3").snow_line, 3 * climate_at(47, "").snow_line, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(degrees_are_read_as_people_write_them),
        cmocka_unit_test(the_sun_follows_latitude_date_and_time),
        cmocka_unit_test(snow_and_trees_follow_latitude_and_true_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
