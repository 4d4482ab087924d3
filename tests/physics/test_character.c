// Walking: steps, slopes, walls, jumps and edges.
#include "support/every_triangle.h"
#include "support/physics_fixture.h"

#define R LV_CHARACTER_RADIUS

static double flat(int gx, int gy) {
    return 50;
}

// Level ground with one model on it, whose origin is at (100, 100).
static void make_yard(physics_fixture *f, const char *model) {
    char keys[200];
    snprintf(keys, sizeof keys, ", \"objects\": [{\"model\": \"%s\", \"up\": \"z\", \"position\": [100, 100]}]", model);
    make_physics_fixture(f, flat, "", keys);
}

// A profile in x and z, extruded from y = -20 to 20.
static void make_profile(physics_fixture *f, const lv_vec2 *outline, size_t count) {
    lv_bytes out = {0};
    for (size_t i = 0; i < count; i++)
        put_text(&out, "v %.9g -20 %.9g\nv %.9g 20 %.9g\n%s", outline[i].x, outline[i].y, outline[i].x, outline[i].y,
                 i ? "f -4 -2 -1 -3\n" : "");
    save_bytes("profile.obj", &out);
    make_yard(f, "profile.obj");
}

#define MAKE_PROFILE(f, ...)                                                                                           \
    make_profile(f, (lv_vec2[]){__VA_ARGS__}, sizeof((lv_vec2[]){__VA_ARGS__}) / sizeof(lv_vec2))

// Walks from 3 m west of the model's origin to a goal. The goal and the returned feet are relative to that origin.
static lv_vec3 walk_east(physics_fixture *f, double x, double y) {
    lv_character character = stand_at(f, (lv_vec3){97, 100, 50});
    const bool is_reached = lv_character_walk_to(&f->collision, &character, (lv_vec2){100 + x, 100 + y});
    const lv_vec3 feet = lv_vec3_sub(feet_of(character), (lv_vec3){100, 100, 50});
    assert_int_equal(is_reached, lv_vec2_distance(lv_vec3_xy(feet), (lv_vec2){x, y}) <= 0.1);
    close_physics_fixture(f);
    return feet;
}

static void steps_are_climbed_up_to_the_height_limit(void **state) {
    static const double heights[] = {0.04, 0.16, 0.3, 0.48, 0.6, 0.62, 1};
    for (size_t i = 0; i < 2 * LV_COUNT(heights); i++) {
        const double height = heights[i / 2], aside = i % 2 ? 17 : 0; // head on, and at a glancing angle
        physics_fixture f;
        MAKE_PROFILE(&f, {0, 0}, {0, height}, {9, height});
        if (height <= LV_STEP_UP)
            assert_near_vec3(walk_east(&f, 1, aside), 1e-5, 1, aside, height);
        else
            assert_near_vec3(walk_east(&f, 1, aside), 0.005, -R, aside, 0);
    }
}

static void a_bevelled_step_is_climbed_but_narrow_ledges_are_not(void **state) {
    physics_fixture f;
    MAKE_PROFILE(&f, {0, 0}, {0.45, 0.58}, {9, 0.58});
    assert_near_vec3(walk_east(&f, 3, 0), 1e-5, 3, 0, 0.58);
    MAKE_PROFILE(&f, {0, 0}, {0, 0.45}, {0.08, 0.45}, {0.08, 0.9}, {0.16, 0.9}, {0.16, 1.35}, {9, 1.35});
    assert_near_vec3(walk_east(&f, 3, 0), 0.005, -R, 0, 0);
}

static void stairs_are_climbed_at_full_speed_while_leaning_on_their_wall(void **state) {
    lv_bytes out = {0};
    for (int step = 0; step < 20; step++) {
        const double x = 0.3 * step, z = 0.25 * step;
        put_text(&out, "v %g -9 %g\nv %g 1 %g\nv %g -9 %g\nv %g 1 %g\nv %g -9 %g\nv %g 1 %g\n", x, z, x, z, x, z + 0.25,
                 x, z + 0.25, x + 0.3, z + 0.25, x + 0.3, z + 0.25);
        put_text(&out, "f -6 -4 -3 -5\nf -4 -2 -1 -3\n");
    }
    put_text(&out, "v -3 1 -2\nv 9 1 -2\nv 9 1 8\nv -3 1 8\nf -4 -3 -2 -1\n"); // its diagonal runs just over the steps
    save_bytes("stairs.obj", &out);
    physics_fixture f;
    make_yard(&f, "stairs.obj");
    for (int lean = 1; lean <= 9; lean += 2) {
        const lv_character top =
            lv_character_step(&f.collision, stand_at(&f, (lv_vec3){99, 100.5, 50}), (lv_character_input){{3, lean}}, 2);
        assert_near_vec3(top.base, 0.2, 105, 101 - R, 54.45);
    }
    close_physics_fixture(&f);
}

static void slopes_are_climbed_up_to_the_limit(void **state) {
    for (int i = 0; i < 3; i++) {
        const double rise = tan(lv_radians((double[]){48.3, 48.5, 70}[i]));
        physics_fixture f;
        MAKE_PROFILE(&f, {0, 0}, {9, 9 * rise});
        const lv_vec3 feet = walk_east(&f, 5, 2);
        if (i == 0)
            assert_near_vec3(feet, 1e-5, 5, 2, 5 * rise);
        else
            assert_that(feet.x < 0 && fabs(feet.y - 2) < 0.01 && fabs(feet.z) < 1e-6);
    }
}

static void a_slope_that_is_too_steep_is_slid_down_and_cannot_be_jumped_up(void **state) {
    physics_fixture f;
    MAKE_PROFILE(&f, {0, 0}, {9, 11});
    lv_character character = stand_at(&f, (lv_vec3){107, 100, 60});
    assert_that(character.base.x < 100 && fabs(character.floor - 50) < 1e-9);
    for (int i = 0; i < 600; i++) {
        character = lv_character_step(&f.collision, character, (lv_character_input){{10, 0}, true}, 1 / 60.0);
        assert_that(character.base.z < 51.1);
    }
    close_physics_fixture(&f);
}

static void a_gap_must_be_as_tall_and_as_wide_as_the_capsule(void **state) {
    for (int fits = 0; fits < 2; fits++) {
        const double spare = fits ? 0.01 : -0.01;
        physics_fixture f;
        MAKE_PROFILE(&f, {0, 5}, {0, LV_CHARACTER_HEIGHT + spare}, {2, LV_CHARACTER_HEIGHT + spare});
        assert_int_equal(walk_east(&f, 4, 0).x > 0, fits);
        write_printf("gate.obj", "v 0 %g 0\nv 0 9 0\nv 0 %g 9\nv 0 %g 0\nv 0 -9 0\nv 0 %g 9\nf 1 2 3\nf 4 5 6\n",
                     R + spare, R + spare, -R - spare, -R - spare);
        make_yard(&f, "gate.obj");
        assert_int_equal(walk_east(&f, 4, 0.3).x > 0, fits);
    }
}

static void the_ground_is_followed_down_to_the_limit_and_beyond_that_there_is_a_fall(void **state) {
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        const double height = is_deep ? 2.2 : 1.45;
        physics_fixture f;
        MAKE_PROFILE(&f, {0, 0}, {0, height}, {9, height});
        lv_character character = stand_at(&f, (lv_vec3){101, 100, 50 + height});
        bool has_fallen = false;
        for (int i = 0; i < 120; i++) {
            character = lv_character_step(&f.collision, character, (lv_character_input){{-4, 0}}, 1 / 60.0);
            has_fallen |= !character.support;
        }
        assert_that(has_fallen == is_deep && fabs(character.floor - 50) < 1e-9 && fabs(character.base.x - 93) < 0.01);
        close_physics_fixture(&f);
    }
}

static void a_jump_is_a_metre_high_at_any_frame_rate_and_a_ceiling_ends_it(void **state) {
    physics_fixture f;
    MAKE_PROFILE(&f, {0, 2.2}, {9, 2.2});
    for (int i = 0; i < 3; i++) {
        const double frame = i == 1 ? 0.15 : 0.003;
        lv_character character = stand_at(&f, (lv_vec3){i == 2 ? 104 : 90, 100, 50});
        double highest = 0, seconds = 0;
        do {
            character = lv_character_step(&f.collision, character, (lv_character_input){.jump = true}, frame);
            highest = lv_max(highest, character.base.z - 50);
            seconds += frame;
        } while (!character.support && seconds < 9);
        assert_near(highest, i == 2 ? 2.2 - LV_CHARACTER_HEIGHT : 1, 0.012);
        assert_that(i == 2 ? seconds < 0.4 : fabs(seconds - 2 * sqrt(2 / LV_GRAVITY)) < frame + 0.005);
    }
    close_physics_fixture(&f);
}

static void a_thin_wall_stops_any_speed_and_a_thin_floor_any_fall(void **state) {
    physics_fixture f;
    MAKE_PROFILE(&f, {0, 0}, {0, 3}, {9, 3});
    const lv_character fast =
        lv_character_step(&f.collision, stand_at(&f, (lv_vec3){90, 100, 50}), (lv_character_input){{900, 0}}, 1);
    assert_near(fast.base.x, 100 - R, 1e-3);
    assert_near(stand_at(&f, (lv_vec3){104, 100, 5000}).floor, 53, 1e-6);
    assert_near(stand_at(&f, (lv_vec3){90, 100, -70}).floor, 50, 1e-9);
    assert_near(stand_at(&f, (lv_vec3){104, 100, 52}).floor, 53, 1e-6); // it did not fit, and was lifted
    close_physics_fixture(&f);
}

static void leaves_are_walked_through_and_trunks_are_not(void **state) {
    physics_fixture f;
    make_yard(&f, "builtin:bush");
    assert_near_vec3(walk_east(&f, 0, 0), 1e-6, 0, 0, 0);
    make_yard(&f, "builtin:pine");
    assert_near(lv_vec3_length(walk_east(&f, 0, 0)), R + 0.3, 0.06);
}

static void the_map_edge_blocks_the_character_and_a_hole_swallows_it(void **state) {
    write_box("pier.obj", (lv_aabb){{-9, -1, -1}, {2, 1, 0.1}});
    physics_fixture f;
    make_physics_fixture(&f, flat, ", \"holes\": [[20, 20, 30, 30]]",
                         ", \"objects\": [{\"model\": \"pier.obj\", \"up\": \"z\", \"position\": [0, 100]}]");
    lv_character character = stand_at(&f, (lv_vec3){10, 25, 50});
    assert_false(lv_character_walk_to(&f.collision, &character, (lv_vec2){25, 25}));
    assert_near_vec3(feet_of(character), 0.4, 20, 25, 50);
    assert_false(lv_character_walk_to(&f.collision, &character, (lv_vec2){-5, 25}));
    assert_near_vec3(feet_of(character), 0.07, 0, 25, 50);
    character = stand_at(&f, (lv_vec3){5, 100, 50});
    assert_false(lv_character_walk_to(&f.collision, &character, (lv_vec2){-20, 100}));
    assert_near_vec3(feet_of(character), 0.6, -9, 100, 50.1);
    assert_true(lv_character_walk_to(&f.collision, &character, (lv_vec2){5, 100}));
    assert_false(lv_character_spawn(&f.collision, (lv_vec3){25, 25, 50}, &character));
    close_physics_fixture(&f);
}

static double rugged(int gx, int gy) {
    lv_random random = lv_random_at(9, gx, gy);
    return 50 + lv_random_between(&random, 0, gx < 8 ? 1 : 4);
}

static double gap_from(triangle_list triangles, lv_vec3 base) {
    const lv_capsule body = lv_character_capsule(base);
    double min = INFINITY;
    for (size_t i = 0; i < triangles.count; i++)
        if (lv_aabb_distance(lv_triangle_bounds(&triangles.items[i]), base) < 2)
            min = lv_min(min, lv_vec3_length(lv_triangle_to_segment(&triangles.items[i], body.from, body.to)));
    return min - R;
}

static void the_character_touches_the_mesh_and_stands_at_the_queried_height(void **state) {
    const lv_quat rotations[] = {LV_NO_ROTATION, lv_quat_heading(50),
                                 lv_quat_from_axis_angle(lv_vec3_normalise((lv_vec3){1, 2, 1}), 14)};
    for (size_t i = 0; i < LV_COUNT(rotations); i++) {
        physics_fixture f;
        make_physics_fixture(&f, rugged, ", \"cell_size\": 2", placed((lv_vec3){48000, -48000, 9}, rotations[i]));
        triangle_list triangles = mesh_triangles(f.opened.world);
        lv_random random = {i};
        lv_character character = stand_at(&f, lv_world_from_terrain(f.opened.world, (lv_vec3){8, 16, 60}));
        lv_vec2 velocity = {0};
        double travelled = 0;
        int on_floor = 0;
        for (int tick = 0; tick < 6000; tick++) {
            const lv_vec3 goal =
                lv_world_from_terrain(f.opened.world, point_in(&random, (lv_aabb){{6, 6, 51}, {26, 26, 51}}));
            if (tick % 25 == 0)
                velocity = lv_vec3_xy(lv_vec3_scale(lv_vec3_normalise(lv_vec3_sub(goal, character.base)), 5));
            const lv_vec3 before = character.base;
            character =
                lv_character_step(&f.collision, character, (lv_character_input){velocity, tick % 200 == 0}, 1 / 60.0);
            travelled += lv_vec2_distance(lv_vec3_xy(before), lv_vec3_xy(character.base));
            const double gap = gap_from(triangles, character.base);
            CHECK(gap > -1e-4 && (!character.support || gap < 1e-4), "a gap of %g at tick %d", gap, tick);
            if (character.support && character.floor != character.base.z) {
                assert_near(character.floor, lv_world_height_or(f.opened.world, lv_vec3_xy(character.base), NAN), 1e-6);
                on_floor++;
            }
        }
        CHECK(travelled > 300 && on_floor > 2500, "%g m, and %d ticks on the floor", travelled, on_floor);
        free(triangles.items);
        close_physics_fixture(&f);
    }
}

static double just_walkable(int gx, int gy) {
    lv_random random = lv_random_at(4, gx, gy);
    return 50 + 1.58 * lv_random_below(&random, 2);
}

static void walkable_terrain_never_blocks_the_character(void **state) {
    static const char *const scales[] = {", \"cell_size\": 2", ", \"cell_size\": 0.2, \"height_scale\": 0.1",
                                         ", \"cell_size\": 10, \"height_scale\": 5"};
    for (size_t i = 0; i < LV_COUNT(scales); i++) {
        physics_fixture f;
        make_physics_fixture(&f, just_walkable, scales[i], "");
        const lv_aabb map = lv_aabb_grow(lv_world_bounds(f.opened.world), (lv_vec3){-0.5, -0.5, 0});
        lv_random random = {i};
        lv_character character = stand_at(&f, lv_aabb_centre(map));
        for (int leg = 0; leg < 60; leg++) {
            const lv_vec2 goal = lv_vec3_xy(point_in(&random, map));
            assert_true(lv_character_walk_to(&f.collision, &character, goal));
            assert_near_vec3(feet_of(character), 1e-5, goal.x, goal.y, lv_world_height_or(f.opened.world, goal, NAN));
        }
        close_physics_fixture(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_are_climbed_up_to_the_height_limit),
        cmocka_unit_test(a_bevelled_step_is_climbed_but_narrow_ledges_are_not),
        cmocka_unit_test(stairs_are_climbed_at_full_speed_while_leaning_on_their_wall),
        cmocka_unit_test(slopes_are_climbed_up_to_the_limit),
        cmocka_unit_test(a_slope_that_is_too_steep_is_slid_down_and_cannot_be_jumped_up),
        cmocka_unit_test(a_gap_must_be_as_tall_and_as_wide_as_the_capsule),
        cmocka_unit_test(the_ground_is_followed_down_to_the_limit_and_beyond_that_there_is_a_fall),
        cmocka_unit_test(a_jump_is_a_metre_high_at_any_frame_rate_and_a_ceiling_ends_it),
        cmocka_unit_test(a_thin_wall_stops_any_speed_and_a_thin_floor_any_fall),
        cmocka_unit_test(leaves_are_walked_through_and_trunks_are_not),
        cmocka_unit_test(the_map_edge_blocks_the_character_and_a_hole_swallows_it),
        cmocka_unit_test(walkable_terrain_never_blocks_the_character),
        cmocka_unit_test(the_character_touches_the_mesh_and_stands_at_the_queried_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
