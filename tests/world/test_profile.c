// The profile of the ground: straight lines between its points must be the ground that the sampler gives.
#include "support/physics_fixture.h"
#include "world/profile.h"

static double rough(int gx, int gy) {
    return 20 + (double)(lv_hash((uint64_t)gx * 31 + (uint64_t)gy) % 900) / 100;
}

static double ridge(int gx, int gy) {
    return 140 - 7 * abs(gx - 4);
}

static lv_ground_profile profile_of(const lv_world *world, const lv_vec2 *bends, size_t count) {
    lv_ground_profile profile = {0};
    lv_error err;
    assert_ok(lv_ground_profile_add_line(&profile, world, bends, count, &err));
    return profile;
}

static void assert_exact_in(const lv_world *world, lv_aabb box) {
    lv_random random = {5};
    for (int line = 0; line < 40; line++) {
        lv_vec2 bends[3];
        for (size_t i = 0; i < LV_COUNT(bends); i++)
            bends[i] = lv_vec3_xy(point_in(&random, box));
        lv_ground_profile profile = profile_of(world, bends, LV_COUNT(bends));
        const lv_ground_profile_point *p = profile.points.items, *last = p + profile.points.count - 1;
        assert_near(last->distance, lv_vec2_distance(bends[0], bends[1]) + lv_vec2_distance(bends[1], bends[2]), 1e-6);
        assert_near(profile.ascent - profile.descent, last->position.z - p->position.z, 1e-6);
        for (; p < last; p++) {
            const lv_vec3 between = lv_vec3_lerp(p->position, p[1].position, lv_random_between(&random, 0, 1));
            assert_near(between.z, lv_world_height_or(world, lv_vec3_xy(between), NAN), 1e-5);
        }
        lv_ground_profile_free(&profile);
    }
}

static void it_is_exact_however_the_terrain_is_placed(void **state) {
    const lv_quat rotations[] = {{1}, lv_quat_heading(37), lv_quat_normalise((lv_quat){0.95, 0.06, -0.05, 0.3})};
    for (size_t i = 0; i < LV_COUNT(rotations); i++) {
        physics_fixture f;
        make_physics_fixture(&f, rough, "", placed((lv_vec3){500, -70, 3}, rotations[i]));
        const lv_vec3 middle = lv_world_from_terrain(f.opened.world, (lv_vec3){192, 192, 24});
        const lv_vec2 at = lv_vec3_xy(middle);
        assert_exact_in(f.opened.world, lv_aabb_from_rect(lv_rect_grow((lv_rect){at, at}, 120), 0, 1));
        close_physics_fixture(&f);
    }
}

static void it_is_exact_in_a_dat_world(void **state) {
    opened o;
    must_open(&o, VALE, "");
    assert_exact_in(o.world, (lv_aabb){{32700, 34750, 0}, {33000, 35000, 1}});
    lv_world_close(o.world);
}

static void a_ridge_has_its_climb_and_its_length_on_the_ground(void **state) {
    physics_fixture f;
    make_physics_fixture(&f, ridge, "", "");
    lv_ground_profile profile = profile_of(f.opened.world, (lv_vec2[]){{0, 30}, {144, 30}}, 2);
    assert_near(profile.ascent, 28, 1e-4);
    assert_near(profile.descent, 14, 1e-4);
    assert_near(profile.ground_length, 6 * 25, 1e-4);
    assert_int_equal(profile.points.count, 7 + 6); // the edges of the cells, and their diagonals
    lv_ground_profile_free(&profile);
    close_physics_fixture(&f);
}

static void a_hole_and_the_outside_are_gaps(void **state) {
    physics_fixture f;
    make_physics_fixture(&f, rough, ", \"holes\": [[50, 20, 61, 40]]", "");
    lv_ground_profile profile = profile_of(f.opened.world, (lv_vec2[]){{-25, 30}, {100, 30}}, 2);
    assert_near(profile.length, 125, 1e-9);
    assert_near(profile.gap_length, 25 + 11, 1e-3);
    assert_that(isnan(profile.points.items[0].position.z));
    lv_ground_profile_free(&profile);
    close_physics_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_exact_however_the_terrain_is_placed),
        cmocka_unit_test(it_is_exact_in_a_dat_world),
        cmocka_unit_test(a_ridge_has_its_climb_and_its_length_on_the_ground),
        cmocka_unit_test(a_hole_and_the_outside_are_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
