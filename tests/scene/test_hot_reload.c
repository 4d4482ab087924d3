// A world that follows its files.
#include "os/thread.h"
#include "scene/hot_reload.h"
#include "support/maps.h"

#define SCENE "{\"terrain\": {\"heightmap\": \"%s\"}, \"objects\": [{\"model\": \"%s\", \"position\": [1, 1]}]}"

typedef struct follower {
    lv_hot_reload hot_reload;
    warnings warned;
    const lv_world *prepared, *adopted;
    lv_mutex *gate; // held, it keeps an attempt from ending
} follower;

static bool prepare(void *context, lv_world *world, bool is_another, lv_error *err) {
    follower *f = context;
    lv_mutex_lock(f->gate);
    lv_mutex_unlock(f->gate);
    f->prepared = world;
    return true;
}

static bool adopt(void *context, lv_world *world, lv_error *err) {
    follower *f = context;
    assert_that(!world || world == f->prepared);
    f->adopted = world;
    return true;
}

static lv_reload_result outcome(lv_hot_reload *hot_reload, lv_error *err) {
    lv_reload_result news = LV_RELOAD_NONE;
    while (!news && lv_hot_reload_opening(hot_reload))
        news = lv_hot_reload_collect(hot_reload, err);
    return news;
}

static bool polls_news(lv_hot_reload *hot_reload) {
    lv_hot_reload_poll(hot_reload);
    return outcome(hot_reload, &(lv_error){0}) == LV_RELOAD_CHANGED;
}

// Each save is of another length, because a file's time may not have moved on since the last.
static void save_terrain(const char *path, const char *height) {
    write_printf(path, "ncols 2\nnrows 2\ncellsize 9\n%s %s\n%s %s\n", height, height, height, height);
}

static int set_up(void **state) {
    follower *f = *state = calloc(1, sizeof *f);
    assert_that(f && (f->gate = lv_mutex_new()));
    save_terrain("land.asc", "1");
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    write_printf("scene.json", SCENE, "land.asc", "hut.obj");
    lv_inputs inputs = {0};
    const lv_open_options options = {
        .heightmap = {.has_height_scale = true, .height_scale = 2}, .log = log_to(&f->warned), .inputs = &inputs};
    lv_error err;
    lv_world *world = lv_world_open("scene.json", &options, &err);
    assert_ok(world && lv_hot_reload_begin(&f->hot_reload, world, "scene.json", &options,
                                           (lv_hot_reload_client){prepare, adopt, f}, &err));
    return 0;
}

static int tear_down(void **state) {
    lv_hot_reload_end(&((follower *)*state)->hot_reload);
    lv_mutex_free(((follower *)*state)->gate);
    free(*state);
    return 0;
}

// A change is taken up at the second poll, and only then.
static void assert_follows(follower *f, double ground, double model_height, const char *fault) {
    assert_false(polls_news(&f->hot_reload));
    assert_true(polls_news(&f->hot_reload));
    assert_false(polls_news(&f->hot_reload) || polls_news(&f->hot_reload));
    assert_near(lv_world_height_or(f->hot_reload.world, (lv_vec2){1, 1}, NAN), ground, 0);
    assert_near(lv_assets_imports(lv_world_assets(f->hot_reload.world))->models.items[0]->model.bounds.max.z,
                model_height, 0);
    assert_int_equal(f->hot_reload.fault.code != LV_OK, fault != NULL);
    if (fault)
        assert_contains(f->hot_reload.fault.message, fault);
    else
        assert_ptr_equal(f->adopted, f->hot_reload.world);
}

static void a_change_to_any_file_is_taken_up_with_the_same_options(void **state) {
    follower *f = *state;
    assert_false(polls_news(&f->hot_reload) || polls_news(&f->hot_reload));
    save_terrain("land.asc", "10");
    assert_follows(f, 20, 1, NULL);
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {1, 12, 1}});
    assert_follows(f, 20, 12, NULL);
    write_printf("scene.json", SCENE, "land.asc", "tower.obj");
    assert_follows(f, 20, 4, NULL);
    assert_contains(f->warned.text, "tower.obj: no such file");
    write_box("tower.obj", (lv_aabb){{0, 0, 0}, {1, 30, 1}});
    assert_follows(f, 20, 30, NULL);
}

static void a_file_that_is_still_being_written_is_left_alone(void **state) {
    follower *f = *state;
    for (int length = 1; length < 9; length++) {
        write_file("land.asc", "ncols 2\nn", (size_t)length);
        assert_false(polls_news(&f->hot_reload));
    }
}

static void a_broken_file_leaves_the_last_good_world(void **state) {
    follower *f = *state;
    write_text("scene.json", "{\"terrain\":\n");
    assert_follows(f, 2, 1, "scene.json: line 2");
    write_printf("scene.json", SCENE, "new.asc", "hut.obj");
    assert_follows(f, 2, 1, "new.asc: no such file");
    save_terrain("new.asc", "oak");
    assert_follows(f, 2, 1, "new.asc: line 4");
    save_terrain("new.asc", "30");
    assert_follows(f, 60, 1, NULL);
    write_text("hut.obj", "v 0 0 0\nv 1 0");
    assert_follows(f, 60, 1, "hut.obj");
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {1, 7, 1}});
    assert_follows(f, 60, 7, NULL);
    CHECK(!f->warned.count, "%s", f->warned.text);
}

static void another_file_opens_with_no_options_and_is_then_followed(void **state) {
    follower *f = *state;
    lv_error err;
    assert_ok(lv_hot_reload_open(&f->hot_reload, "hut.obj", &err));
    assert_fails(outcome(&f->hot_reload, &err) != LV_RELOAD_REFUSED, LV_ERROR_WRONG_KIND, "is a model, not a world");
    assert_string_equal(f->hot_reload.path, "scene.json");
    write_printf("other.json", SCENE, "land.asc", "hut.obj");
    assert_ok(lv_hot_reload_open(&f->hot_reload, "other.json", &err) &&
              outcome(&f->hot_reload, &err) == LV_RELOAD_OPENED);
    save_terrain("land.asc", "50");
    assert_follows(f, 50, 1, NULL);
}

static void the_old_world_serves_while_another_opens_and_the_last_one_asked_for_wins(void **state) {
    follower *f = *state;
    lv_error err;
    save_terrain("second.asc", "22");
    save_terrain("third.asc", "333");
    lv_mutex_lock(f->gate);
    assert_ok(lv_hot_reload_open(&f->hot_reload, "land.asc", &err) &&
              lv_hot_reload_open(&f->hot_reload, "second.asc", &err) &&
              lv_hot_reload_open(&f->hot_reload, "third.asc", &err));
    assert_int_equal(lv_hot_reload_collect(&f->hot_reload, &err), LV_RELOAD_NONE);
    assert_near(lv_world_height_or(f->hot_reload.world, (lv_vec2){1, 1}, NAN), 2, 0);
    lv_mutex_unlock(f->gate);
    assert_ok(outcome(&f->hot_reload, &err) == LV_RELOAD_OPENED);
    assert_ok(outcome(&f->hot_reload, &err) == LV_RELOAD_OPENED);
    assert_near(lv_world_height_or(f->hot_reload.world, (lv_vec2){1, 1}, NAN), 333, 0);
    assert_ok(lv_hot_reload_open(&f->hot_reload, "second.asc", &err)); // and it may end meanwhile
}

static void other_options_stay_only_if_they_do(void **state) {
    follower *f = *state;
    lv_error err;
    lv_open_options options = f->hot_reload.options;
    options.heightmap.height_scale = 5;
    assert_ok(lv_hot_reload_reopen(&f->hot_reload, &options, &err) &&
              outcome(&f->hot_reload, &err) == LV_RELOAD_CHANGED);
    options.has_island_seed = true;
    assert_ok(lv_hot_reload_reopen(&f->hot_reload, &options, &err));
    assert_that(outcome(&f->hot_reload, &err) == LV_RELOAD_REFUSED && !f->hot_reload.fault.code);
    save_terrain("land.asc", "20");
    assert_follows(f, 100, 1, NULL);
}

// The inputs that set_up passed were on its stack.
static void the_kept_options_do_not_point_to_the_callers_inputs(void **state) {
    follower *f = *state;
    assert_null(f->hot_reload.options.inputs);
    save_terrain("land.asc", "10");
    assert_follows(f, 20, 1, NULL);
    assert_null(f->hot_reload.options.inputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_old_world_serves_while_another_opens_and_the_last_one_asked_for_wins,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_change_to_any_file_is_taken_up_with_the_same_options, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_file_that_is_still_being_written_is_left_alone, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_broken_file_leaves_the_last_good_world, set_up, tear_down),
        cmocka_unit_test_setup_teardown(another_file_opens_with_no_options_and_is_then_followed, set_up, tear_down),
        cmocka_unit_test_setup_teardown(other_options_stay_only_if_they_do, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_kept_options_do_not_point_to_the_callers_inputs, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
