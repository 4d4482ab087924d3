// A world that is written as a scene opens to the same world.
#include "math/random.h"
#include "os/output.h"
#include "scene/write.h"
#include "support/maps.h"
#include "support/png_writer.h"
#include "world/placement.h"

static void assert_same_instances(const lv_world *a, const lv_world *b) {
    lv_instances old = instances_of(a, LV_ALL_KINDS), new = instances_of(b, LV_ALL_KINDS);
    assert_that(old.count && old.count == new.count);
    for (size_t i = 0; i < old.count; i++) {
        const lv_instance p = old.items[i], q = new.items[i];
        const lv_vec3 tip = lv_transform_apply(lv_transform_to_world(a, p.transform), (lv_vec3){1, 2, 3});
        assert_near_vec3(lv_transform_apply(lv_transform_to_world(b, q.transform), (lv_vec3){1, 2, 3}), 1e-9, tip.x,
                         tip.y, tip.z);
        assert_that(p.kind == q.kind && p.model == q.model && p.scale == q.scale && !p.name == !q.name);
        assert_string_equal(p.name ? p.name : "", q.name ? q.name : "");
    }
    free(old.items);
    free(new.items);
}

// Moves the exported folder, and `originals` if given, before opening the copy.
static void assert_round_trip(const char *path, const char *settings, const char *name, const char *originals) {
    char scene[64], moved[64];
    opened before, after;
    lv_error err;
    must_open(&before, path, settings);
    make_folder("out");
    snprintf(scene, sizeof scene, "out/%s.json", name);
    lv_inputs inputs = {0};
    lv_allow_list allowed = {0};
    lv_world_allow_own_folder(before.world, &allowed);
    assert_ok(lv_scene_write(before.world, scene, &(lv_scene_write_options){&inputs, &allowed, true}, &err));
    lv_allow_list_free(&allowed);
    snprintf(moved, sizeof moved, "%s/%s.json", name, name);
    assert_that(rename("out", name) == 0 && (!originals || rename(originals, "gone") == 0));
    must_open(&after, moved, "");
    CHECK(after.warned.count == before.warned.count, "%s", after.warned.text);

    assert_same_instances(before.world, after.world);
    const lv_aabb bounds = lv_world_bounds(before.world);
    lv_random random = {1};
    for (int i = 0; i < 2000; i++) {
        lv_vec2 p;
        p.x = lv_random_between(&random, bounds.min.x, bounds.max.x);
        p.y = lv_random_between(&random, bounds.min.y, bounds.max.y);
        assert_near(lv_world_height_or(after.world, p, -999), lv_world_height_or(before.world, p, -999), 0);
    }
    assert_that(!lv_world_terrain(before.world)->drape == !lv_world_terrain(after.world)->drape);
    assert_int_equal(lv_world_place_count(before.world), lv_world_place_count(after.world));
    for (size_t i = 0; i < lv_world_place_count(before.world); i++)
        assert_memory_equal(lv_world_place(before.world, i), lv_world_place(after.world, i), sizeof(lv_place));
    assert_that(lv_world_terrain(after.world)->has_water == lv_world_terrain(before.world)->has_water);
    assert_near(lv_world_water_level(after.world), lv_world_water_level(before.world), 0);
    lv_world_close(before.world);
    lv_world_close(after.world);
}

static void the_demo_round_trips_exactly(void **state) {
    assert_round_trip(LV_DEMO, "", "island", NULL);
    lv_bytes text = read_file("island/island.json");
    assert_contains(text.items, "\"model\": \"builtin:cellar-inn\"");
    free(text.items);
}

static unsigned stripes(int col, int row, int channel) {
    return (unsigned)(40 * col + row);
}

static void a_scenes_files_are_copied_with_it(void **state) {
    const char *const files[][2] = {
        {"mine/a/house.obj", "mtllib ../paint/house.mtl\nv 0 0 0\nv 9 0 0\nv 0 9 0\nusemtl m\nf 1 2 3\n"},
        {"mine/paint/house.mtl", "newmtl m\nmap_Kd wall.png\n"},
        {"mine/b/shed.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
        {"mine/c/shed.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n"},
        {"mine/land.asc", "ncols 3\nnrows 2\ncellsize 1\n1 7 3\n4 5.123456789 6\n"},
        {"mine/scene.json",
         "{\"terrain\": {\"heightmap\": \"land.asc\", \"cell_size\": [100.1, 300], \"nodata\": 7, \"flip_y\": true,"
         " \"texture\": \"paint/wall.png\", \"holes\": [[0, 0, 50, 50], [90, 90, 150, 200]]}, \"water_level\": -1,"
         " \"placement\": {\"position\": [1e4, 0.1, 3], \"rotation\": [0.99, 0.1, 0, 0.1]},"
         " \"buildings\": [{\"name\": \"\\\"A\\\" \\\\ \u00E9\", \"model\": \"a/house.obj\", \"position\": [60, 60], \"heading\": 0.1,"
         "   \"up\": \"z\", \"footprint\": [0, 0, 1, 1], \"below_ground\": [{\"min\": [0, 0, -1], \"max\": [1, 1, 0]},"
         "   {\"min\": [0, 0, -2], \"max\": [1, 1, -1]}]}],"
         " \"objects\": [{\"model\": \"b/shed.obj\", \"position\": [9, 9, 9], \"scale\": 3}, {\"model\": \"lost.obj\", \"position\": [9, 9]},"
         "   {\"model\": \"c/shed.obj\", \"position\": [9, 9]}], \"places\": [{\"name\": \"Here\", \"position\": [70, 70]}]}"},
    };
    for (size_t i = 0; i < LV_COUNT(files); i++) {
        lv_error err;
        assert_ok(lv_output_make_folders(files[i][0], &err));
        write_text(files[i][0], files[i][1]);
    }
    write_png("mine/paint/wall.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_GRAY}, stripes);
    assert_round_trip("mine/scene.json", "height_scale=0.7 populate=9", "copy", "mine");
    opened o;
    must_open(&o, "copy/copy.json", "");
    const lv_scene_object *house = lv_scene_of(o.world)->objects.items;
    assert_that(house->is_z_up && house->has_footprint && isnan(house->position.z) &&
                house->below_ground[1].min.z == -2);
    lv_world_close(o.world);
}

static void raw_samples_are_copied_with_their_sidecar(void **state) {
    make_folder("bare");
    write_text("bare/land.r16", "AABBCCDDEEFF");
    write_text("bare/land.r16.txt", "landview heightmap\nsamples 3x2\ncell_size 4,4\nheight_range -20,60\n");
    write_text("bare/scene.json", "{\"terrain\": {\"heightmap\": \"land.r16\"},"
                                  " \"objects\": [{\"model\": \"builtin:well\", \"position\": [4, 2]}]}");
    assert_round_trip("bare/scene.json", "", "noted", NULL);
}

static void dat_files_stay_where_they_are(void **state) {
    write_text("vale.json", "{\"terrain\": {\"dat\": \"" VALE
                            "\"}, \"objects\": [{\"model\": \"0x02000103\", \"position\": [32558, 34586]}]}");
    assert_round_trip("vale.json", "no_highres", "holtburg", NULL);
    assert_int_equal(count_files("holtburg"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_round_trips_exactly),
        cmocka_unit_test(a_scenes_files_are_copied_with_it),
        cmocka_unit_test(raw_samples_are_copied_with_their_sidecar),
        cmocka_unit_test(dat_files_stay_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
