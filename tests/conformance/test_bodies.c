// Rigid balls come to rest on the terrain that queries report, and never tunnel through it. The argument selects a
// test.
#include "physics/bodies.h"
#include "scene/write.h"
#include "support/physics_fixture.h"

#define REST_TOLERANCE 0.005 // metres between a resting ball and the queried terrain

typedef struct simulation {
    physics_fixture field;
    lv_bodies bodies;
} simulation;

static void open_bodies(simulation *sim) {
    lv_error err;
    assert_ok(lv_bodies_open(&sim->bodies, &sim->field.collision, &err));
}

static void close_simulation(simulation *sim) {
    lv_bodies_close(&sim->bodies);
    close_physics_fixture(&sim->field);
}

static lv_ball *launch(simulation *sim, lv_vec3 centre, lv_vec3 velocity, double bounce) {
    lv_error err;
    assert_ok(lv_bodies_add(&sim->bodies, (lv_ball_launch){{centre, 0.5}, velocity, bounce}, &err));
    return &sim->bodies.balls.items[sim->bodies.balls.count - 1];
}

// Returns the gap between a ball and the plane of the terrain triangle under its centre, or NaN if there is none.
static double clearance_of(const lv_world *world, const lv_ball *ball) {
    const lv_vec3 centre = lv_world_to_terrain(world, ball->motion.transform.origin);
    lv_ground ground;
    if (!lv_sample_heightfield(&lv_world_terrain(world)->heightfield, lv_vec3_xy(centre), &ground) ||
        lv_world_is_cut(world, lv_vec3_xy(centre)))
        return NAN;
    return (centre.z - ground.z) * ground.normal.z - ball->radius;
}

// Steps the simulation. At every tick it checks that no centre is less than a radius above the terrain, within 5 mm.
static void simulate(simulation *sim, double seconds) {
    const lv_world *world = sim->field.opened.world;
    lv_error err;
    for (int tick = 0; tick < seconds / LV_BODY_TICK && lv_bodies_are_moving(&sim->bodies); tick++) {
        assert_ok(lv_bodies_tick(&sim->bodies, &err));
        for (const lv_ball *ball = sim->bodies.balls.items; ball < sim->bodies.balls.items + sim->bodies.balls.count;
             ball++) {
            const lv_vec3 centre = lv_world_to_terrain(world, ball->motion.transform.origin);
            const double height = centre.z - lv_world_terrain_height_or(world, lv_vec3_xy(centre), -INFINITY);
            CHECK(ball->status == LV_BALL_IN_GAP || ball->location.room || lv_world_is_cut(world, lv_vec3_xy(centre)) ||
                      (ball->status == LV_BALL_FREE_MOVING && height > ball->radius - REST_TOLERANCE),
                  "at tick %d a centre is %g above the ground at %f,%f", tick, height, centre.x, centre.y);
        }
    }
}

// Checks that no ball ever penetrated a surface, and returns how many are asleep on the triangle under their centre.
static size_t count_resting(const simulation *sim) {
    size_t resting = 0;
    for (const lv_ball *ball = sim->bodies.balls.items; ball < sim->bodies.balls.items + sim->bodies.balls.count;
         ball++) {
        assert_that(ball->max_penetration <= REST_TOLERANCE && ball->status != LV_BALL_BELOW_GROUND);
        resting += ball->is_asleep && fabs(clearance_of(sim->field.opened.world, ball)) <= REST_TOLERANCE;
    }
    return resting;
}

// Spawns 60 balls around a point that is given in terrain space.
static void spawn_balls_around(simulation *sim, lv_vec2 centre, double half_width, double height) {
    const lv_world *world = sim->field.opened.world;
    const lv_vec2 at = lv_vec3_xy(
        lv_world_from_terrain(world, (lv_vec3){centre.x, centre.y, lv_world_terrain_height_or(world, centre, 0)}));
    lv_error err;
    open_bodies(sim);
    assert_ok(lv_spawn_balls(
        &sim->bodies, &(lv_ball_spawn){60, lv_rect_grow((lv_rect){at, at}, half_width), 0.5, 0.1, height, 1}, &err));
}

static void assert_balls_come_to_rest(simulation *sim, lv_vec2 centre, double half_width, double height,
                                      size_t min_resting) {
    spawn_balls_around(sim, centre, half_width, height);
    simulate(sim, 400);
    assert_false(lv_bodies_are_moving(&sim->bodies));
    assert_in_range(count_resting(sim), min_resting, 60);
    close_simulation(sim);
}

static const lv_vec2 MAP_CENTRE = {192, 192};

static void a_real_elevation_model(void **state) {
    char path[1024];
    snprintf(path, sizeof path, "%s/real/heightmaps/bigtujunga.tif", getenv("LANDVIEW_FIXTURES"));
    if (!getenv("LANDVIEW_FIXTURES") || !lv_path_exists(path))
        exit(SKIPPED);
    simulation sim;
    open_physics_fixture(&sim.field, path, "");
    assert_balls_come_to_rest(&sim, (lv_vec2){15000, 9000}, 2000, 20, 30);
}

static void the_dat_village(void **state) {
    simulation sim;
    open_physics_fixture(&sim.field, VALE, "");
    assert_balls_come_to_rest(&sim, (lv_vec2){32570, 34610}, 45, 20, 50);
}

static void a_saved_scene(void **state) {
    opened demo;
    lv_error err;
    must_open(&demo, LV_DEMO, "");
    const lv_vec2 village = lv_vec3_xy(lv_world_place(demo.world, 0)->position);
    assert_ok(lv_scene_write(demo.world, "island.json", &(lv_scene_write_options){&(lv_inputs){0}, &(lv_allow_list){0}},
                             &err));
    lv_world_close(demo.world);
    simulation sim;
    open_physics_fixture(&sim.field, "island.json", "");
    assert_balls_come_to_rest(&sim, village, 40, 20, 45);
}

static double bowl(int gx, int gy) {
    lv_random random = lv_random_at(2, gx, gy);
    return 20 + 2.5 * ((gx - 8) * (gx - 8) + (gy - 8) * (gy - 8)) + lv_random_between(&random, 0, 0.5);
}

static double flat(int gx, int gy) {
    return 50;
}

static void moved_and_turned_terrain(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, bowl, "", placed((lv_vec3){48000.5, -30000.25, 120}, lv_quat_heading(37)));
    assert_balls_come_to_rest(&sim, MAP_CENTRE, 60, 20, 50);
}

static void pitch_and_roll(void **state) {
    for (int is_roll = 0; is_roll < 2; is_roll++) {
        simulation sim;
        make_physics_fixture(
            &sim.field, bowl, "",
            placed((lv_vec3){300, 400, 10}, lv_quat_from_axis_angle((lv_vec3){!is_roll, is_roll, 0}, 15)));
        assert_balls_come_to_rest(&sim, MAP_CENTRE, 40, 20, 40);
    }
}

static double plateau(int gx, int gy) {
    return abs(gx - 8) < 3 && abs(gy - 8) < 3 ? 150 : 50;
}

static void a_plateau(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, plateau, "", "");
    spawn_balls_around(&sim, MAP_CENTRE, 47, 20);
    for (size_t i = 0; i < 60; i++)
        assert_that(sim.bodies.balls.items[i].motion.transform.origin.z >= 170);
    simulate(&sim, 60);
    for (size_t i = 0; i < 60; i++)
        assert_near(sim.bodies.balls.items[i].motion.transform.origin.z, 150.5, REST_TOLERANCE);
    close_simulation(&sim);
}

// Each of the four cells around the centre has the heights (0, 0, 0, 130), in a different rotation.
static double spike(int gx, int gy) {
    return (gx == 8 && gy == 8) || gx % 16 == 0 || gy % 16 == 0 ? 130 : 0;
}

static void one_high_corner(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, spike, "", "");
    assert_balls_come_to_rest(&sim, MAP_CENTRE, 24, 20, 55);
}

static void from_any_height(void **state) {
    for (int power = 2; power <= 5; power++) {
        simulation sim;
        make_physics_fixture(&sim.field, bowl, "", "");
        spawn_balls_around(&sim, MAP_CENTRE, 100, pow(10, power));
        for (int i = 0; i < 27; i++) // on to vertices, edges and diagonals
            launch(&sim, (lv_vec3){156 + 12 * (i % 7), 168 + 12 * floor(i / 7.0), 200 + pow(10, power)}, (lv_vec3){0},
                   0.1);
        simulate(&sim, sqrt(2 * pow(10, power) / LV_GRAVITY) + 10);
        count_resting(&sim);
        close_simulation(&sim);
    }
}

static void into_a_cliff(void **state) {
    write_text("wall.obj", "v 0 -99 0\nv 0 99 0\nv 0 99 400\nv 0 -99 400\nf 1 2 3 4\n");
    for (int is_wall = 0; is_wall < 2; is_wall++) {
        simulation sim;
        make_physics_fixture(
            &sim.field, is_wall ? flat : plateau, is_wall ? "" : ", \"cell_size\": [1, 24]",
            is_wall ? ", \"objects\": [{\"model\": \"wall.obj\", \"up\": \"z\", \"position\": [6, 192]}]" : "");
        open_bodies(&sim);
        for (int i = 0; i < 40; i++) // the later ones glance off the ground first
            launch(&sim, (lv_vec3){1, 150 + 2 * i, 51}, (lv_vec3){25 * (i % 20 + 1), 0, i < 20 ? 0 : -20.0 * i}, 0.3);
        simulate(&sim, 0.2);
        for (size_t i = 0; i < 40; i++)
            assert_that(sim.bodies.balls.items[i].motion.transform.origin.x < 5.51);
        count_resting(&sim);
        close_simulation(&sim);
    }
}

static void no_kick_from_an_inner_edge(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, flat, ", \"cell_size\": 3, \"holes\": [[40, 0, 41, 9]]", "");
    open_bodies(&sim);
    for (int i = 0; i < 49; i++) // on vertices, edges and diagonals, and just beside them
        launch(&sim, (lv_vec3){3 + 1.5 * (i % 7) + (i % 3 == 1) * 0.01, 3 + 1.5 * floor(i / 7.0), 80}, (lv_vec3){0},
               0.3);
    launch(&sim, (lv_vec3){1, 30.02, 50.5}, (lv_vec3){9, 0, 0}, 0.3);
    launch(&sim, (lv_vec3){47, 9.51, 50.5}, (lv_vec3){-6, 0, 0}, 0.3); // across the triangles that the hole splits
    for (int tick = 0; tick < 1200; tick++) {
        simulate(&sim, LV_BODY_TICK);
        for (size_t i = 0; i < 51; i++) {
            const lv_vec3 v = sim.bodies.balls.items[i].motion.velocity;
            assert_near(lv_vec3_length((lv_vec3){i < 49 ? v.x : 0, v.y, i < 49 ? 0 : v.z}), 0, i < 49 ? 1e-9 : 0.01);
        }
    }
    assert_int_equal(count_resting(&sim), 51);
    assert_that(sim.bodies.balls.items[49].motion.transform.origin.x > 15);
    close_simulation(&sim);
}

static void rolling_friction_is_the_same_every_way(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, flat, "", "");
    open_bodies(&sim);
    for (int i = 0; i < 8; i++)
        launch(&sim, (lv_vec3){100 + 20 * i, 100, 50.5}, lv_vec3_scale(lv_vec3_direction(13 * i, 0), 6), 0);
    simulate(&sim, 30);
    const double distance = sim.bodies.balls.items[0].motion.transform.origin.y - 100;
    assert_near(distance, 17, 2);
    for (int i = 0; i < 8; i++) {
        const lv_vec2 end = lv_vec2_towards((lv_vec2){100 + 20 * i, 100}, 13 * i, distance);
        assert_near_vec3(sim.bodies.balls.items[i].motion.transform.origin, 0.01, end.x, end.y, 50.5);
    }
    close_simulation(&sim);
    for (int is_steeper = 0; is_steeper < 2; is_steeper++) {
        make_physics_fixture(
            &sim.field, flat, "",
            placed((lv_vec3){0}, lv_quat_from_axis_angle((lv_vec3){0.6, 0.8, 0}, is_steeper ? 5.2 : 4.4)));
        spawn_balls_around(&sim, MAP_CENTRE, 90, 1);
        simulate(&sim, 20);
        assert_int_equal(count_resting(&sim), is_steeper ? 0 : 60);
        close_simulation(&sim);
    }
}

static void a_turned_cutout_lets_through_just_what_fits(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, flat, "",
                         ", \"buildings\": [{\"model\": \"builtin:bush\", \"position\": [191, 193], \"heading\": 30,"
                         " \"below_ground\": [{\"min\": [-9, -3, -4], \"max\": [9, 3, 0]}]}]");
    const lv_transform transform = {{191, 193, 50}, lv_quat_heading(30)};
    static const double across[] = {-5, -3.3, -2.49, 0, 2.49, 3.3, 5}, floors[] = {0, 0.04, -4, -4, -4, 0.04, 0};
    open_bodies(&sim);
    for (int i = 0; i < 49; i++)
        launch(&sim, lv_transform_apply(transform, (lv_vec3){2.5 * floor(i / 7.0) - 8 + i % 2, across[i % 7], 40}),
               (lv_vec3){0}, 0.1);
    simulate(&sim, 20);
    for (int i = 0; i < 49; i++) {
        const lv_ball *ball = &sim.bodies.balls.items[i];
        assert_near_vec3(lv_transform_to_local(transform, ball->motion.transform.origin), REST_TOLERANCE,
                         2.5 * floor(i / 7.0) - 8 + i % 2, across[i % 7], floors[i % 7] + 0.5);
        assert_that(ball->is_asleep && !lv_ball_has_left(ball));
    }
    close_simulation(&sim);
}

static void a_hole_and_the_edge_are_ways_out_and_no_fault(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, flat, ", \"holes\": [[100, 100, 103, 110]]", "");
    open_bodies(&sim);
    launch(&sim, (lv_vec3){101.5, 105, 60}, (lv_vec3){0}, 0);
    launch(&sim, (lv_vec3){91.5, 102, 60}, (lv_vec3){500, 0, -500},
           0); // passes through the hole and under the terrain in one tick
    launch(&sim, (lv_vec3){2, 50, 51}, (lv_vec3){-9, 0, 0}, 0);
    simulate(&sim, 30);
    for (size_t i = 0; i < 3; i++)
        assert_that(sim.bodies.balls.items[i].is_gone && lv_ball_has_left(&sim.bodies.balls.items[i]));
    close_simulation(&sim);
}

static void balls_bounce_knock_each_other_and_pile_up(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, flat, "",
                         ", \"buildings\": [{\"model\": \"builtin:bush\", \"position\": [192, 192],"
                         " \"below_ground\": [{\"min\": [-1.5, -1.5, -12], \"max\": [1.5, 1.5, 0]}]}]");
    spawn_balls_around(&sim, MAP_CENTRE, 0.9, 2);
    launch(&sim, (lv_vec3){50, 50, 70.5}, (lv_vec3){0}, 0.5);
    launch(&sim, (lv_vec3){90, 50, 50.5}, (lv_vec3){0}, 0);
    simulate(&sim, 3.03);
    assert_near(sim.bodies.balls.items[60].motion.transform.origin.z, 55.5, 0.15);
    assert_true(sim.bodies.balls.items[61].is_asleep);
    const lv_ball *balls = launch(&sim, (lv_vec3){85, 50, 50.5}, (lv_vec3){120, 0, 0}, 0) - 62;
    simulate(&sim, 0.5);
    assert_that(balls[61].motion.transform.origin.x > 100 &&
                balls[62].motion.transform.origin.x < balls[61].motion.transform.origin.x);
    simulate(&sim, 120);
    for (size_t i = 0; i < 60; i++) {
        assert_true(balls[i].is_asleep);
        for (size_t j = 0; j < i; j++)
            assert_that(lv_vec3_distance(balls[i].motion.transform.origin, balls[j].motion.transform.origin) > 0.98);
    }
    count_resting(&sim);
    close_simulation(&sim);
}

static void spawned_balls_start_clear_of_tall_instances(void **state) {
    write_box("tower.obj", (lv_aabb){{-4, -4, 0}, {4, 4, 3000}});
    simulation sim;
    make_physics_fixture(&sim.field, flat, "",
                         ", \"buildings\": [{\"model\": \"tower.obj\", \"up\": \"z\", \"position\": [192, 192]}]");
    spawn_balls_around(&sim, MAP_CENTRE, 6, 0);
    for (const lv_ball *ball = sim.bodies.balls.items; ball < sim.bodies.balls.items + 60; ball++)
        assert_that(lv_aabb_distance((lv_aabb){{188, 188, 50}, {196, 196, 3050}}, ball->motion.transform.origin) >=
                        0.5 &&
                    ball->motion.transform.origin.z >= 50.5);
    close_simulation(&sim);
}

static void teleported_under_the_ground(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, bowl, "",
                         placed((lv_vec3){9, 9, 9}, lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, 5)));
    spawn_balls_around(&sim, MAP_CENTRE, 20, 2);
    simulate(&sim, 200);
    lv_random random = {1};
    for (size_t i = 0; i < 60; i++) {
        const lv_vec3 below = point_in(&random, (lv_aabb){{170, 170, -500}, {214, 214, 19}});
        lv_ball_teleport(&sim.bodies.sim, &sim.bodies.balls.items[i],
                         lv_world_from_terrain(sim.field.opened.world, below));
        assert_near(clearance_of(sim.field.opened.world, &sim.bodies.balls.items[i]), 0, 1e-9);
        assert_false(sim.bodies.balls.items[i].is_asleep);
    }
    simulate(&sim, 200);
    assert_false(lv_bodies_are_moving(&sim.bodies));
    close_simulation(&sim);
}

static void replace_terrain(simulation *sim, double (*height)(int gx, int gy), const char *keys) {
    close_physics_fixture(&sim->field);
    make_physics_fixture(&sim->field, height, "", keys);
    lv_bodies_follow_world(&sim->bodies);
}

static void assert_balls_wake_and_come_to_rest(simulation *sim) {
    for (size_t i = 0; i < 60; i++)
        assert_false(sim->bodies.balls.items[i].is_asleep);
    simulate(sim, 200);
    assert_in_range(count_resting(sim), 50, 60);
}

static void terrain_replaced_under_sleepers(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, flat, "", "");
    spawn_balls_around(&sim, MAP_CENTRE, 40, 2);
    simulate(&sim, 20);
    replace_terrain(&sim, plateau, "");
    assert_balls_wake_and_come_to_rest(&sim);
    replace_terrain(&sim, bowl, "");
    assert_balls_wake_and_come_to_rest(&sim);
    close_simulation(&sim);
}

static void terrain_moved_under_sleepers(void **state) {
    simulation sim;
    make_physics_fixture(&sim.field, flat, "", "");
    spawn_balls_around(&sim, MAP_CENTRE, 40, 2);
    simulate(&sim, 20);
    replace_terrain(&sim, flat, placed((lv_vec3){0, 0, -0.02}, LV_NO_ROTATION));
    assert_balls_wake_and_come_to_rest(&sim);
    replace_terrain(&sim, flat, placed((lv_vec3){3, 0, 0.2}, LV_NO_ROTATION));
    simulate(&sim, 0);
    assert_true(lv_bodies_are_moving(&sim.bodies));
    lv_error err;
    for (int tick = 0; tick < 600; tick++) // the balls start 22 cm deep, which simulate() would reject
        assert_ok(lv_bodies_tick(&sim.bodies, &err));
    for (size_t i = 0; i < 60; i++)
        assert_near(sim.bodies.balls.items[i].motion.transform.origin.z, 50.7, REST_TOLERANCE);
    replace_terrain(&sim, flat, placed((lv_vec3){0, 0, 30}, lv_quat_from_axis_angle((lv_vec3){0, 1, 0}, 3)));
    simulate(&sim, 20);
    for (size_t i = 0; i < 60; i++)
        assert_that(sim.bodies.balls.items[i].is_asleep &&
                    fabs(clearance_of(sim.field.opened.world, &sim.bodies.balls.items[i])) < REST_TOLERANCE);
    close_simulation(&sim);
}

static void untouched_terrain(void **state) {
    lv_transform final_transforms[60];
    for (int again = 0; again < 2; again++) {
        simulation sim;
        make_physics_fixture(&sim.field, bowl, "", "");
        spawn_balls_around(&sim, MAP_CENTRE, 60, 20);
        simulate(&sim, 400);
        for (int update = 0; update < 5; update++) {
            lv_error err;
            assert_false(lv_bodies_are_moving(&sim.bodies));
            for (size_t i = 0; i < 60; i++) {
                final_transforms[i] =
                    again || update ? final_transforms[i] : sim.bodies.balls.items[i].motion.transform;
                assert_memory_equal(&final_transforms[i], &sim.bodies.balls.items[i].motion.transform,
                                    sizeof final_transforms[i]);
            }
            replace_terrain(&sim, bowl, "");
            assert_ok(lv_bodies_tick(&sim.bodies, &err));
        }
        close_simulation(&sim);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dat_village),
        cmocka_unit_test(a_saved_scene),
        cmocka_unit_test(moved_and_turned_terrain),
        cmocka_unit_test(pitch_and_roll),
        cmocka_unit_test(a_plateau),
        cmocka_unit_test(one_high_corner),
        cmocka_unit_test(from_any_height),
        cmocka_unit_test(into_a_cliff),
        cmocka_unit_test(no_kick_from_an_inner_edge),
        cmocka_unit_test(rolling_friction_is_the_same_every_way),
        cmocka_unit_test(a_turned_cutout_lets_through_just_what_fits),
        cmocka_unit_test(a_hole_and_the_edge_are_ways_out_and_no_fault),
        cmocka_unit_test(balls_bounce_knock_each_other_and_pile_up),
        cmocka_unit_test(spawned_balls_start_clear_of_tall_instances),
        cmocka_unit_test(teleported_under_the_ground),
        cmocka_unit_test(terrain_replaced_under_sleepers),
        cmocka_unit_test(terrain_moved_under_sleepers),
        cmocka_unit_test(untouched_terrain),
        cmocka_unit_test(a_real_elevation_model),
    };
    return choose_test(tests, LV_COUNT(tests), argc > 1 ? argv[1] : NULL) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                                          : EXIT_FAILURE;
}
