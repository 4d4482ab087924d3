// Injects each fault that a scene can have, and tests that the scan finds it but ignores what only resembles a fault.
#include "physics/raycast.h"
#include "support/maps.h"
#include "support/scans.h"
#include "support/synthetic_world.h"

// A house is a box 6 m wide and 4 m tall, and a crate is a 1 m cube.
#define HOUSE(name, at) "{'name': '" name "', 'model': 'house.obj', 'up': 'z', 'position': [" at "]}"
#define CRATE(name, at) "{'name': '" name "', 'model': 'crate.obj', 'up': 'z', 'position': [" at "]}"
#define BUILT_IN(model, at) "{'name': '" model "', 'model': 'builtin:" model "', 'position': [" at "]}"
#define CELLAR(name, at, floor)                                                                                        \
    "{'name': '" name "', 'model': 'house.obj', 'up': 'z', 'position': [" at "],"                                      \
    " 'below_ground': [{'min': [-2, -2, " floor "], 'max': [2, 2, 0]}]}"

// Level at 50 m, except for a spike at 192,192, a ridge at x = 288, and a hollow north of y = 312.
static double terrain(int gx, int gy) {
    return gy >= 13 ? 30 : (gx == 8 && gy == 8) || gx == 12 ? 74 : 50;
}

static double pit(int gx, int gy) {
    return gx == 2 && gy == 2 ? 46 : 50;
}

static int write_files(void **state) {
    write_terrain("land.pgm", 17, 17, terrain);
    write_box("house.obj", (lv_aabb){{-3, -3, 0}, {3, 3, 4}});
    write_box("crate.obj", (lv_aabb){{-0.5, -0.5, 0}, {0.5, 0.5, 1}});
    return 0;
}

// In both arguments, ' stands for ".
static const char *write_scene(const char *terrain, const char *keys) {
    write_json("scene.json", "{'terrain': {'heightmap': 'land.pgm', 'height_range': [0, 655.35]%s}, %s}", terrain,
               keys);
    return "scene.json";
}

static lv_findings scan_scene(const char *keys) {
    return scan_path(write_scene("", keys), (lv_scan_options){0});
}

static void clean_worlds_pass(void **state) {
    assert_found(scan_path(LV_DEMO, (lv_scan_options){0}), "");
    assert_found(scan_path(LV_TEST_DATA "/../../assets/example/scene.json", (lv_scan_options){0}), "");
}

static void floating_starts_at_five_centimetres(void **state) {
    assert_found(scan_scene("'buildings': [" HOUSE("a", "20, 20, 50.04") "," HOUSE("b", "40, 20, 50.06") "," HOUSE(
                     "c", "60, 20, 51.5") "]"),
                 "floating c 1.50; floating b 0.06");
}

static void a_peak_or_a_ridge_between_the_corners_supports_a_house(void **state) {
    assert_found(scan_scene("'buildings': [" HOUSE("peak", "193, 191, 74") "," HOUSE("ridge", "289, 60, 74") "]"),
                 "overhang peak 6.00; overhang ridge 4.00");
    assert_found(scan_scene("'buildings': [" HOUSE("peak", "193, 191, 75") "," HOUSE("ridge", "289, 60, 74.5") "]"),
                 "floating peak 1.00; floating ridge 0.50");
}

static void instances_and_the_sea_support_instances(void **state) {
    assert_found(scan_scene("'water_level': 40, 'buildings': [" HOUSE("house", "20, 20") "], 'objects': [" //
                            CRATE("on roof", "20, 20, 54") "," CRATE("on that", "20, 20, 54.9") ","        //
                            CRATE("over roof", "22, 22, 54.5") "," CRATE("under roof", "18, 18, 51") ","   //
                            CRATE("boat", "20, 350, 39.7") "," CRATE("over sea", "30, 350, 42") ","        //
                            CRATE("under sea", "40, 350, 33") "]"),
                 "floating under sea 3.00; floating over sea 2.00; floating under roof 1.00; floating over roof 0.50");
}

static void two_instances_do_not_hold_each_other_up(void **state) {
    assert_found(
        scan_scene("'buildings': [" HOUSE("house", "20, 20, 52") "], 'objects': [" CRATE("in it", "20, 20, 52") "]"),
        "floating house 2.00; floating in it 2.00");
}

static void an_instance_is_buried_when_over_half_is_underground(void **state) {
    assert_found(scan_scene("'buildings': [" HOUSE("half", "20, 20, 48") "," HOUSE("more", "40, 20, 47.9") "," //
                            HOUSE("gone", "60, 20, 30") "," HOUSE("on a slope", "276, 20") "]"),
                 "overhang on a slope 3.00; buried gone 20.00; buried more 2.10");
}

static void foundations_count_for_floating_and_not_for_burial(void **state) {
    assert_found(scan_scene("'buildings': [" BUILT_IN("cottage", "20, 20, 52") "," BUILT_IN(
                     "barn", "60, 20, 54") "]," //
                                           "'objects': [" BUILT_IN("paving", "100, 20") "," BUILT_IN(
                                               "crate", "130, 20, 49.4") "]"),
                 "floating barn 1.00; buried crate 0.60");
}

static void a_cellar_excuses_burial_and_has_a_floor(void **state) {
    assert_found(
        scan_scene("'buildings': [" CELLAR("sunk", "20, 20, 47", "-1") "," CELLAR(
            "inn", "60, 20", "-3") "]," //
                                   "'objects': [" CRATE("stored", "59, 20, 47") "," CRATE("hung", "61, 20, 47.5") "]"),
        "floating hung 0.50");
}

static void cellars_below_the_water_are_flooded(void **state) {
    assert_found(scan_scene("'water_level': 48, 'buildings': [" CELLAR("wet", "20, 20", "-3") "," //
                            CELLAR("dry", "60, 20", "-1.5") "]"),
                 "flooded wet 1.00");
    const lv_findings found = scan_scene("'water_level': 49.5, 'buildings': [" BUILT_IN("cellar-inn", "40, 40") "]");
    assert_that(found.count == 1 && found.items[0].type == LV_FINDING_FLOODED);
    free(found.items);
}

static void holes_and_the_space_beyond_the_map_support_nothing(void **state) {
    const char *path = write_scene(", 'holes': [[10, 10, 50, 30]]",
                                   "'buildings': [" HOUSE("cave", "20, 20, 46") "," HOUSE("over", "40, 20, 53") "," //
                                   HOUSE("astray", "-40, 20") "," HOUSE("on the brink", "-2, 60") "]");
    assert_found(scan_path(path, (lv_scan_options){0}), "floating over 3.00; off_map astray 40.00");
}

static void each_kind_of_missing_asset_is_named(void **state) {
#define FACE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"
    write_text("bare.obj", "mtllib lost.mtl\n" FACE);
    write_text("painted.obj", "mtllib painted.mtl\n" FACE);
    write_text("painted.mtl", "newmtl m\nmap_Kd paint.png\n");
    write_text("empty.glb", "");
    const char *path =
        write_scene(", 'texture': 'drape.png'", "'objects': [{'model': 'gone.obj', 'position': [10, 9, 99]},"
                                                "{'model': 'gone.obj', 'name': 'twin', 'position': [20, 9]},"
                                                "{'model': 'bare.obj', 'position': [30, 9]},"
                                                "{'model': 'painted.obj', 'position': [40, 9]},"
                                                "{'model': 'empty.glb', 'position': [50, 9]},"
                                                "{'model': 'builtin:castle', 'position': [60, 9]}]");
    const char *const wanted[][2] = {{"gone.obj", "no such file"}, {"twin", "gone.obj"},
                                     {"bare.obj", "lost.mtl"},     {"painted.obj", "paint.png"},
                                     {"empty.glb", "is empty"},    {"builtin:castle", "no such model"},
                                     {"terrain", "drape.png"}};
    const lv_findings found = scan_path(path, (lv_scan_options){0});
    assert_that(found.count == LV_COUNT(wanted));
    for (size_t i = 0; i < found.count; i++) {
        assert_int_equal(found.items[i].type, LV_FINDING_MISSING_ASSET);
        assert_string_equal(found.items[i].name, wanted[i][0]);
        assert_contains(found.items[i].cause, wanted[i][1]);
    }
    assert_string_equal(found.items[1].key, "objects[1]");
    free(found.items);
}

static void positions_and_regions_are_in_world_space(void **state) {
    const char *path =
        write_scene("", "'placement': {'position': [1000, 0, 5], 'rotation': [1, 0, 0, 1]}, 'buildings': [" //
                    HOUSE("in", "20, 30, 51") "," HOUSE("out", "80, 30, 52") "]");
    const lv_findings found = scan_path(path, (lv_scan_options){.has_region = true, .region = {{960, 0}, {1000, 50}}});
    assert_that(found.count);
    assert_near_vec3(found.items[0].position, 1e-9, 970, 20, 56);
    assert_found(found, "floating in 1.00");
}

static void scenery_is_checked_at_its_origin(void **state) {
    const lv_aabb rooted = {{-1, -1, -9}, {1, 1, 1}};
    const synthetic_instance plants[] = {{LV_KIND_SCENERY, 0, 0, {10, 10, 5.009}, 0, rooted},
                                         {LV_KIND_SCENERY, 0, 0, {20, 10, 5.02}, 0, rooted},
                                         {LV_KIND_SCENERY, 1, 1, {200, 200, 4.97}, 0, rooted}};
    lv_world *world = synthetic_world(flat_map(17, 17, 5), plants, LV_COUNT(plants));
    assert_found(scan_world(world, (lv_scan_options){0}), "floating 0x00000002 0.02; buried 0x00000003 0.03");
    lv_world_close(world);
}

static void past_the_limit_findings_are_only_counted(void **state) {
    lv_finding_list list = {0};
    for (int i = 0; i < LV_MAX_FINDINGS + 5; i++)
        lv_finding_list_add(&list, &(lv_finding){.type = LV_FINDING_SEAM});
    assert_that(lv_finding_list_add(&list, &(lv_finding){.type = LV_FINDING_BURIED}));
    assert_int_equal(list.findings.count, LV_MAX_FINDINGS + 1);
    assert_int_equal(lv_finding_list_total(&list), LV_MAX_FINDINGS + 6);
    free(list.findings.items);
}

static void text_is_truncated_between_characters_and_made_printable(void **state) {
    char copy[5];
    lv_finding_copy_text(copy, sizeof copy, "abc\xC3\xA9");
    assert_string_equal(copy, "abc");
    lv_finding_copy_text(copy, sizeof copy, "ab\xE9");
    assert_string_equal(copy, "ab?");
    lv_finding_copy_text(copy, sizeof copy, "a\xE2\x80\xAE"); // NOLINT(misc-misleading-bidirectional)
    assert_string_equal(copy, "a?");
}

static void the_camera_finds_the_open_side_of_a_yard(void **state) {
    write_box("wall.obj", (lv_aabb){{-9, -0.5, 0}, {9, 0.5, 30}});
    const char *path = write_scene(
        "", "'objects': [" CRATE(
                "crate", "100, 100, 51") "], 'buildings': ["
                                         "{'model': 'wall.obj', 'up': 'z', 'position': [100, 98]},"
                                         "{'model': 'wall.obj', 'up': 'z', 'position': [100, 102]},"
                                         "{'model': 'wall.obj', 'up': 'z', 'position': [98, 100], 'heading': 90}]");
    lv_error err;
    lv_world *world = lv_world_open(path, &(lv_open_options){0}, &err);
    assert_ok(world);
    const lv_findings found = scan_world(world, (lv_scan_options){0});
    assert_that(found.count == 1);
    const lv_camera camera = lv_finding_camera(world, found.items, 60);
    lv_collision_world collision = lv_collision_world_make(world, (lv_budget){0});
    assert_int_equal(
        lv_raycast(&collision, camera.eye, lv_vec3_sub((lv_vec3){100, 100, 51.5}, camera.eye), LV_ALL_KINDS).kind,
        LV_KIND_OBJECT);
    const lv_view view = lv_view_of(&camera, 100, 100);
    lv_debug_lines lines = {0};
    assert_that(lv_finding_outline(found.items, &lines) && lines.count > 12);
    for (size_t i = 0; i < lines.count; i++)
        assert_that(lv_view_overlaps(&view, (lv_aabb){lines.items[i].to, lines.items[i].to}));
    free(lines.items);
    free(found.items);
    lv_collision_world_free(&collision);
    lv_world_close(world);
}

// The ridge's west side rises 1 m in each metre, from x = 264.
static void an_overhang_is_the_greatest_gap_under_an_edge_of_the_base(void **state) {
    assert_found(
        scan_scene("'buildings': [" HOUSE("jutting", "276, 50") "," HOUSE("within", "261.3, 70, 50.25") "," HOUSE(
            "beyond", "261.4, 90, 50.35") "," HOUSE("aloft", "276, 110, 66") "]"),
        "floating aloft 1.00; overhang jutting 3.00; overhang beyond 0.35");
    assert_found(scan_scene("'objects': [" HOUSE("not a building", "276, 50") "]"), "");
    assert_found(
        scan_scene("'buildings': [" HOUSE("on a pad", "276, 50], 'pad': true, 'footprint': [-3, -3, 3, 3") "]"), "");
}

static void foundations_and_what_is_underneath_hold_a_building_up(void **state) {
    assert_found(scan_scene("'buildings': [" BUILT_IN("cottage", "266, 50") "]"), "");
    const lv_findings found = scan_scene("'buildings': [" BUILT_IN("barn", "280, 50") "]");
    assert_that(found.count == 1 && found.items->type == LV_FINDING_OVERHANG);
    assert_near(found.items->amount, 280 - found.items->from.x - LV_FOUNDATION_DEPTH, 1e-3);
    free(found.items);

    write_box("terrace.obj", (lv_aabb){{-4, -4, -5}, {4, 4, 0}});
    const char *on_terrace = "'buildings': [" HOUSE(
        "house", "272, 50, 61.9") "], 'objects': [{'model': 'terrace.obj', 'up': 'z', 'position': [272, %d, 62]}]";
    char keys[512];
    snprintf(keys, sizeof keys, on_terrace, 50);
    assert_found(scan_scene(keys), "");
    snprintf(keys, sizeof keys, on_terrace, 53);
    assert_found(scan_scene(keys), "overhang house 6.90");
}

static void a_pit_under_the_middle_of_a_floor_is_no_overhang(void **state) {
    write_box("hall.obj", (lv_aabb){{-24, -24, 0}, {24, 24, 9}});
    write_terrain("pit.pgm", 5, 5, pit);
    write_json("pit.json", "{'terrain': {'heightmap': 'pit.pgm', 'height_range': [0, 655.35]}, 'buildings': ["
                           "{'name': 'around', 'model': 'hall.obj', 'up': 'z', 'position': [48, 48, 50]},"
                           "{'name': 'across', 'model': 'hall.obj', 'up': 'z', 'position': [41, 72, 50]}]}");
    assert_found(scan_path("pit.json", (lv_scan_options){0}), "overhang across 4.00");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_worlds_pass),
        cmocka_unit_test(floating_starts_at_five_centimetres),
        cmocka_unit_test(a_peak_or_a_ridge_between_the_corners_supports_a_house),
        cmocka_unit_test(instances_and_the_sea_support_instances),
        cmocka_unit_test(two_instances_do_not_hold_each_other_up),
        cmocka_unit_test(an_instance_is_buried_when_over_half_is_underground),
        cmocka_unit_test(foundations_count_for_floating_and_not_for_burial),
        cmocka_unit_test(a_cellar_excuses_burial_and_has_a_floor),
        cmocka_unit_test(cellars_below_the_water_are_flooded),
        cmocka_unit_test(holes_and_the_space_beyond_the_map_support_nothing),
        cmocka_unit_test(each_kind_of_missing_asset_is_named),
        cmocka_unit_test(positions_and_regions_are_in_world_space),
        cmocka_unit_test(scenery_is_checked_at_its_origin),
        cmocka_unit_test(past_the_limit_findings_are_only_counted),
        cmocka_unit_test(text_is_truncated_between_characters_and_made_printable),
        cmocka_unit_test(the_camera_finds_the_open_side_of_a_yard),
        cmocka_unit_test(an_overhang_is_the_greatest_gap_under_an_edge_of_the_base),
        cmocka_unit_test(foundations_and_what_is_underneath_hold_a_building_up),
        cmocka_unit_test(a_pit_under_the_middle_of_a_floor_is_no_overhang),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
