// The viewer's character and balls, with no window.
#include "support/physics_fixture.h"
#include "viewer/player.h"

typedef struct game {
    physics_fixture field;
    lv_player player;
    lv_camera camera;
} game;

static double flat(int gx, int gy) {
    return 50;
}

static void open_game(game *g, const char *terrain_keys, const char *keys, lv_vec3 eye) {
    lv_error err;
    make_physics_fixture(&g->field, flat, terrain_keys, keys);
    g->camera = (lv_camera){.eye = eye, .heading = 90};
    assert_ok(lv_player_init(&g->player, g->field.opened.world, (lv_budget){0}, &err));
    assert_ok(lv_player_start_walking(&g->player, eye, 0, &err));
}

static void close_game(game *g) {
    lv_player_free(&g->player);
    close_physics_fixture(&g->field);
}

static void play(game *g, lv_flight_input input, double frame, int frames) {
    lv_error err;
    for (int i = 0; i < frames; i++)
        assert_ok(lv_player_step(&g->player, &input, false, frame, &g->camera, &err));
}

static void reload(game *g, const char *terrain_keys, const char *keys) {
    physics_fixture old = g->field;
    make_physics_fixture(&g->field, flat, terrain_keys, keys);
    lv_player_set_world(&g->player, g->field.opened.world);
    close_physics_fixture(&old);
}

static void walking_starts_near_the_ground_and_ignores_the_frame_rate(void **state) {
    game g;
    open_game(&g, "", "", (lv_vec3){100, 100, 9000});
    assert_true(lv_player_is_busy(&g.player));
    play(&g, (lv_flight_input){0}, 0.1, 15);
    assert_false(lv_player_is_busy(&g.player));
    play(&g, (lv_flight_input){.move = {0, 1, 1}}, 0.004, 250);
    play(&g, (lv_flight_input){.move = {1, 0, 0}, .fast = true}, 0.5, 2);
    assert_near_vec3(g.camera.eye, 1e-6, 104, 90, 51.7);
    play(&g, (lv_flight_input){.move = {-1, 1, 0}}, 0.5, 2);
    assert_near_vec3(g.camera.eye, 1e-6, 104 + sqrt(8), 90 + sqrt(8), 51.7);
    lv_error err;
    assert_fails(lv_player_start_walking(&g.player, (lv_vec3){-9, 0, 60}, 0, &err), LV_ERROR_USAGE, "nothing below");
    assert_false(g.player.is_walking);
    close_game(&g);
}

static void the_eye_glides_up_a_step(void **state) {
    write_box("step.obj", (lv_aabb){{0, -9, 0}, {9, 9, 0.6}});
    game g;
    open_game(&g, "", ", \"objects\": [{\"model\": \"step.obj\", \"up\": \"z\", \"position\": [101, 100]}]",
              (lv_vec3){100, 100, 51.7});
    for (int i = 0; i < 60; i++) {
        const double before = g.camera.eye.z;
        play(&g, (lv_flight_input){.move = {0, 1, 0}}, 1 / 60.0, 1);
        assert_near(g.camera.eye.z - before, 0.04, 0.045);
    }
    assert_near(g.camera.eye.z, 52.3, 1e-6);
    close_game(&g);
}

static void a_fall_out_of_the_world_ends_on_the_rim(void **state) {
    game g;
    open_game(&g, ", \"holes\": [[102, 0, 190, 190]]", "", (lv_vec3){100, 100, 51.7});
    play(&g, (lv_flight_input){.move = {0, 1, 0}}, 0.1, 15);
    assert_that(g.camera.eye.z < 50);
    play(&g, (lv_flight_input){0}, 0.1, 30);
    assert_near_vec3(g.camera.eye, 0.4, 102, 100, 51.7);
    assert_true(g.player.is_walking);
    close_game(&g);
}

static void character_and_balls_follow_a_reload(void **state) {
    game g;
    lv_error err;
    open_game(&g, "", "", (lv_vec3){100, 100, 51.7});
    assert_ok(lv_player_throw(&g.player, &g.camera, 0, &err));
    play(&g, (lv_flight_input){0}, 0.2, 200);
    assert_false(lv_player_is_busy(&g.player));
    for (int i = 0; i < 2; i++) {
        const double rise = i ? -4 : 9;
        reload(&g, "", placed((lv_vec3){5, 0, rise}, LV_NO_ROTATION));
        assert_true(lv_player_is_busy(&g.player));
        play(&g, (lv_flight_input){0}, 0.2, 60);
        assert_near_vec3(g.camera.eye, 1e-6, 100, 100, 51.7 + rise);
        assert_near(g.player.balls.items[0].transform.origin.z, 50.25, 0.005); // in terrain space
    }
    reload(&g, ", \"holes\": [[90, 90, 110, 110]]", "");
    assert_false(g.player.is_walking);
    close_game(&g);
}

static void the_oldest_ball_is_removed_at_the_limit(void **state) {
    game g;
    lv_error err;
    open_game(&g, "", "", (lv_vec3){100, 100, 51.7});
    for (int i = 0; i <= LV_MAX_THROWN; i++)
        assert_ok(lv_player_throw(&g.player, &(lv_camera){.eye = {i, 9, 60}}, 0, &err));
    play(&g, (lv_flight_input){0}, 0.02, 1);
    assert_that(g.player.balls.count == LV_MAX_THROWN && g.player.balls.items[0].transform.origin.x == 1);
    lv_player_clear_balls(&g.player);
    play(&g, (lv_flight_input){0}, 0.02, 1);
    assert_int_equal(g.player.balls.count, 0);
    close_game(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_starts_near_the_ground_and_ignores_the_frame_rate),
        cmocka_unit_test(the_eye_glides_up_a_step),
        cmocka_unit_test(a_fall_out_of_the_world_ends_on_the_rim),
        cmocka_unit_test(character_and_balls_follow_a_reload),
        cmocka_unit_test(the_oldest_ball_is_removed_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
