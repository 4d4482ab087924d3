// Scenes and bookmarks of version 1, over a DEM whose scale has been corrected since.
#include "scene/save_in_place.h"
#include "scene/scene_layer.h"
#include "support/maps.h"
#include "viewer/settings/bookmarks.h"

#define RELEASED LV_TEST_DATA "/released/"
#define OLD_CELL 20.0 // of mercator.tif, as it is written

static int copy_dem(void **state) {
    copy_file(RELEASED "mercator.tif", "mercator.tif");
    return 0;
}

static void assert_on_old_sample(const lv_world *world, lv_vec3 now, double old_x, double old_y) {
    const lv_vec2 cell = lv_world_grid(world)->cell;
    assert_that(cell.x < 0.9 * OLD_CELL);
    assert_near(now.x / cell.x, old_x / OLD_CELL, 1e-6);
    assert_near(now.y / cell.y, old_y / OLD_CELL, 1e-6);
}

static void released_buildings_keep_their_samples_and_heights(void **state) {
    opened o;
    must_open(&o, RELEASED "mercator.json", "");
    assert_int_equal(o.warned.count, 1);
    assert_contains(o.warned.text, "migrated");
    const lv_table recorded = READ_TABLE(RELEASED "expected/mercator-buildings.csv", "x", "y", "z");
    const lv_instances buildings = instances_of(o.world, LV_KINDS_OF(LV_KIND_BUILDING));
    assert_int_equal(3 * buildings.count, recorded.count);
    for (size_t i = 0; i < buildings.count; i++) {
        const lv_vec3 origin = buildings.items[i].transform.origin;
        assert_on_old_sample(o.world, origin, recorded.items[3 * i], recorded.items[3 * i + 1]);
        assert_near(origin.z, recorded.items[3 * i + 2], 1e-4);
    }
    free(recorded.items);
    free(buildings.items);
    lv_world_close(o.world);
}

static void assert_scene_is_migrated(const opened *o) {
    const lv_scene *scene = lv_scene_of(o->world);
    assert_on_old_sample(o->world, scene->objects.items[0].position, 130, 210);
    assert_near(scene->objects.items[0].position.z, 170, 0);
    assert_on_old_sample(o->world, lv_world_place(o->world, 0)->position, 400, 80);
    assert_on_old_sample(o->world, (lv_vec3){scene->holes.items[0].max.x, scene->holes.items[0].max.y}, 60, 70);
}

static void saving_writes_version_2_which_is_not_migrated_again(void **state) {
    write_text("scene.json", "{\"terrain\": {\"heightmap\": \"mercator.tif\", \"holes\": [[40, 50, 60, 70]]}, // mine\n"
                             "\"objects\": [{\"model\": \"builtin:well\", \"position\": [130, 210, 170]}],"
                             "\"places\": [{\"name\": \"Top\", \"position\": [400, 80]}]}");
    opened o;
    must_open(&o, "scene.json", "");
    assert_scene_is_migrated(&o);
    lv_error err;
    lv_object_registry registry = {0};
    lv_deleted_object_text deleted = {0};
    assert_ok(lv_scene_save_in_place(&(lv_save_request){.path = "scene.json",
                                                        .base = &(lv_object_list){0},
                                                        .ours = &(lv_object_list){0},
                                                        .changes = &(lv_setting_changes){0},
                                                        .stretch = {1, 1},
                                                        .registry = &registry,
                                                        .deleted_text = &deleted,
                                                        .migration = &lv_scene_of(o.world)->migration,
                                                        .terrain = lv_world_terrain(o.world)},
                                     &err));
    lv_object_store_free(&registry.store);
    lv_world_close(o.world);
    const lv_bytes text = read_file("scene.json");
    assert_that(strstr(text.items, "\"version\": 2") && strstr(text.items, "// mine"));
    free(text.items);
    must_open(&o, "scene.json", "");
    assert_int_equal(o.warned.count, 0);
    assert_scene_is_migrated(&o);
    lv_world_close(o.world);
}

static void a_scene_whose_scale_was_right_is_left_alone(void **state) {
    const char *const terrains[] = {"\"mercator.tif\", \"cell_size\": 20", "\"" GEO "field.tif\""};
    for (size_t i = 0; i < LV_COUNT(terrains); i++) {
        write_printf("scene.json",
                     "{\"version\": 1, \"terrain\": {\"heightmap\": %s}, \"objects\": [{\"model\": "
                     "\"builtin:well\", \"position\": [130, 210]}]}",
                     terrains[i]);
        opened o;
        must_open(&o, "scene.json", "");
        assert_int_equal(o.warned.count, 0);
        assert_near(lv_scene_of(o.world)->objects.items[0].position.x, 130, 0);
        lv_world_close(o.world);
    }
}

// Returns the number of warnings.
static int load_and_check(lv_bookmarks *bookmarks, const lv_world *world, const char *key) {
    warnings warned;
    lv_bookmarks_load(bookmarks, world, strdup("bookmarks.json"), strdup(key), log_to(&warned));
    assert_on_old_sample(world, lv_bookmarks_find(bookmarks, "Old")->eye, 500, 300);
    return warned.count;
}

static void each_worlds_bookmarks_are_migrated_exactly_once(void **state) {
#define ENTRY(world)                                                                                                   \
    "{\"world\": \"" world "\", \"name\": \"Old\", \"eye\": [500, 300, 400], \"heading\": 0, \"pitch\": 0}"
    write_text("bookmarks.json", "{\"version\": 1, \"bookmarks\": [" ENTRY("a") ", " ENTRY("b") "]}");
    opened o;
    lv_error err;
    lv_bookmarks bookmarks = {0};
    must_open(&o, "mercator.tif", "");
    assert_int_equal(load_and_check(&bookmarks, o.world, "a"), 1);
    assert_ok(lv_bookmarks_add(&bookmarks, o.world, &(lv_bookmark){"New", {50, 60, 70}}, &err));
    assert_int_equal(load_and_check(&bookmarks, o.world, "a"), 0);
    assert_near_vec3(lv_bookmarks_find(&bookmarks, "New")->eye, 0, 50, 60, 70);
    assert_int_equal(load_and_check(&bookmarks, o.world, "b"), 1);
    lv_bookmarks_free(&bookmarks);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_buildings_keep_their_samples_and_heights),
        cmocka_unit_test(saving_writes_version_2_which_is_not_migrated_again),
        cmocka_unit_test(a_scene_whose_scale_was_right_is_left_alone),
        cmocka_unit_test(each_worlds_bookmarks_are_migrated_exactly_once),
    };
    return cmocka_run_group_tests(tests, copy_dem, NULL);
}
