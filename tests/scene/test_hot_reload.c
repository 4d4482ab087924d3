// Reloading a world when its files change.
#include "os/thread.h"
#include "scene/hot_reload.h"
#include "support/maps.h"

#define SCENE "{\"terrain\": {\"heightmap\": \"%s\"}, \"objects\": [{\"model\": \"%s\", \"position\": [1, 1]}]}"

typedef struct fixture {
    lv_hot_reload hot_reload;
    warnings warned;
    const lv_world *prepared, *adopted;
    lv_mutex *gate; // while this is locked, an attempt cannot finish
} fixture;

static bool prepare(void *context, lv_world *world, bool is_new_world, lv_error *err) {
    fixture *f = context;
    lv_mutex_lock(f->gate);
    lv_mutex_unlock(f->gate);
    f->prepared = world;
    return true;
}

static bool adopt(void *context, lv_world *world, lv_error *err) {
    fixture *f = context;
    assert_that(!world || world == f->prepared);
    f->adopted = world;
    return true;
}

static lv_reload_result wait_for_result(lv_hot_reload *hot_reload, lv_error *err) {
    lv_reload_result result = LV_RELOAD_NONE;
    while (!result && lv_hot_reload_opening(hot_reload))
        result = lv_hot_reload_collect(hot_reload, err);
    return result;
}

static bool poll_reloads(lv_hot_reload *hot_reload) {
    lv_hot_reload_poll(hot_reload);
    return wait_for_result(hot_reload, &(lv_error){0}) == LV_RELOAD_CHANGED;
}

// Each save has a different length, because the file's modification time may not have advanced.
static void save_terrain(const char *path, const char *height) {
    write_printf(path, "ncols 2\nnrows 2\ncellsize 9\n%s %s\n%s %s\n", height, height, height, height);
}

static int set_up(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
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
    lv_hot_reload_end(&((fixture *)*state)->hot_reload);
    lv_mutex_free(((fixture *)*state)->gate);
    free(*state);
    return 0;
}

// A change must be reloaded at the second poll, and at no other.
static void assert_reloads(fixture *f, double ground, double model_height, const char *fault) {
    assert_false(poll_reloads(&f->hot_reload));
    assert_true(poll_reloads(&f->hot_reload));
    assert_false(poll_reloads(&f->hot_reload) || poll_reloads(&f->hot_reload));
    assert_near(lv_world_height_or(f->hot_reload.world, (lv_vec2){1, 1}, NAN), ground, 0);
    assert_near(lv_assets_imports(lv_world_assets(f->hot_reload.world))->models.items[0]->model.bounds.max.z,
                model_height, 0);
    assert_int_equal(f->hot_reload.fault.code != LV_OK, fault != NULL);
    if (fault)
        assert_contains(f->hot_reload.fault.message, fault);
    else
        assert_ptr_equal(f->adopted, f->hot_reload.world);
}

static void a_change_to_any_file_reloads_with_the_same_options(void **state) {
    fixture *f = *state;
    assert_false(poll_reloads(&f->hot_reload) || poll_reloads(&f->hot_reload));
    save_terrain("land.asc", "10");
    assert_reloads(f, 20, 1, NULL);
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {1, 12, 1}});
    assert_reloads(f, 20, 12, NULL);
    write_printf("scene.json", SCENE, "land.asc", "tower.obj");
    assert_reloads(f, 20, 4, NULL);
    assert_contains(f->warned.text, "tower.obj: no such file");
    write_box("tower.obj", (lv_aabb){{0, 0, 0}, {1, 30, 1}});
    assert_reloads(f, 20, 30, NULL);
}

static void a_file_that_is_still_being_written_is_left_alone(void **state) {
    fixture *f = *state;
    for (int length = 1; length < 9; length++) {
        write_file("land.asc", "ncols 2\nn", (size_t)length);
        assert_false(poll_reloads(&f->hot_reload));
    }
}

static void a_broken_file_leaves_the_last_good_world(void **state) {
    fixture *f = *state;
    write_text("scene.json", "{\"terrain\":\n");
    assert_reloads(f, 2, 1, "scene.json: line 2");
    write_printf("scene.json", SCENE, "new.asc", "hut.obj");
    assert_reloads(f, 2, 1, "new.asc: no such file");
    save_terrain("new.asc", "oak");
    assert_reloads(f, 2, 1, "new.asc: line 4");
    save_terrain("new.asc", "30");
    assert_reloads(f, 60, 1, NULL);
    write_text("hut.obj", "v 0 0 0\nv 1 0");
    assert_reloads(f, 60, 1, "hut.obj");
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {1, 7, 1}});
    assert_reloads(f, 60, 7, NULL);
    CHECK(!f->warned.count, "%s", f->warned.text);
}

static void another_file_opens_with_default_options_and_is_then_watched(void **state) {
    fixture *f = *state;
    lv_error err;
    assert_ok(lv_hot_reload_open(&f->hot_reload, "hut.obj", &err));
    assert_fails(wait_for_result(&f->hot_reload, &err) != LV_RELOAD_REFUSED, LV_ERROR_WRONG_KIND,
                 "is a model, not a world");
    assert_string_equal(f->hot_reload.path, "scene.json");
    write_printf("other.json", SCENE, "land.asc", "hut.obj");
    assert_ok(lv_hot_reload_open(&f->hot_reload, "other.json", &err) &&
              wait_for_result(&f->hot_reload, &err) == LV_RELOAD_OPENED);
    save_terrain("land.asc", "50");
    assert_reloads(f, 50, 1, NULL);
}

static void the_old_world_stays_usable_while_another_opens_and_the_last_request_wins(void **state) {
    fixture *f = *state;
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
    assert_ok(wait_for_result(&f->hot_reload, &err) == LV_RELOAD_OPENED);
    assert_ok(wait_for_result(&f->hot_reload, &err) == LV_RELOAD_OPENED);
    assert_near(lv_world_height_or(f->hot_reload.world, (lv_vec2){1, 1}, NAN), 333, 0);
    // Tear_down must cope with an attempt in progress.
    assert_ok(lv_hot_reload_open(&f->hot_reload, "second.asc", &err));
}

static void new_options_are_kept_only_if_the_world_opens(void **state) {
    fixture *f = *state;
    lv_error err;
    lv_open_options options = f->hot_reload.options;
    options.heightmap.height_scale = 5;
    assert_ok(lv_hot_reload_reopen(&f->hot_reload, &options, &err) &&
              wait_for_result(&f->hot_reload, &err) == LV_RELOAD_CHANGED);
    options.has_island_seed = true;
    assert_ok(lv_hot_reload_reopen(&f->hot_reload, &options, &err));
    assert_that(wait_for_result(&f->hot_reload, &err) == LV_RELOAD_REFUSED && !f->hot_reload.fault.code);
    save_terrain("land.asc", "20");
    assert_reloads(f, 100, 1, NULL);
}

// The inputs that set_up passed were on its stack.
static void the_kept_options_do_not_point_to_the_callers_inputs(void **state) {
    fixture *f = *state;
    assert_null(f->hot_reload.options.inputs);
    save_terrain("land.asc", "10");
    assert_reloads(f, 20, 1, NULL);
    assert_null(f->hot_reload.options.inputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_old_world_stays_usable_while_another_opens_and_the_last_request_wins,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_change_to_any_file_reloads_with_the_same_options, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_file_that_is_still_being_written_is_left_alone, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_broken_file_leaves_the_last_good_world, set_up, tear_down),
        cmocka_unit_test_setup_teardown(another_file_opens_with_default_options_and_is_then_watched, set_up, tear_down),
        cmocka_unit_test_setup_teardown(new_options_are_kept_only_if_the_world_opens, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_kept_options_do_not_point_to_the_callers_inputs, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
