// Reading scene files.
#include "support/maps.h"
#include "world/placement.h"
#include "world/places.h"

#define TERRAIN "\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]}"

static double ramp(int gx, int gy) {
    return 50 + gx + 0.25 * gy;
}

static int write_files(void **state) {
    write_terrain("land.pgm", 17, 17, ramp);
    write_box("hall.obj", (lv_aabb){{-2, 0, 0}, {2, 20, 6}});
    return 0;
}

static void every_key_is_read(void **state) {
    write_text(
        "all.json",
        "{\"version\": 1, \"water_level\": 2.5, \"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": [24, 12],"
        " \"height_range\": [0, 655.35], \"height_scale\": 2, \"flip_y\": true, \"holes\": [[60, 50, 40, 30]]},"
        " \"placement\": {\"position\": [0, 0, 7]},"
        " \"buildings\": [{\"name\": \"inn\", \"model\": \"hall.obj\", \"position\": [110, 26], \"heading\": 90,"
        "   \"scale\": 2, \"up\": \"z\", \"footprint\": [-1, -2, 3, 4],"
        "   \"below_ground\": [{\"min\": [-4, -3, -3], \"max\": [4, 3, 0]}]}],"
        " \"objects\": [{\"model\": \"builtin:well\", \"position\": [200, 100, 31.5]},"
        "               {\"model\": \"hall.obj\", \"position\": [48, 36], \"up\": \"Z\"}],"
        " \"places\": [{\"name\": \"March\u00E9\", \"position\": [120, 24]}]}");
    opened o;
    must_open(&o, "all.json", "");
    assert_int_equal(o.warned.count, 0);
    assert_near(lv_world_height_or(o.world, (lv_vec2){24, 0}, NAN), 7 + 2 * ramp(1, 16), 1e-9);
    assert_that(isnan(lv_world_height_or(o.world, (lv_vec2){48, 36}, NAN)) &&
                lv_world_height_or(o.world, (lv_vec2){40, 36}, 0) > 0);
    assert_near(lv_world_water_level(o.world), 9.5, 0);

    lv_instances instances = instances_of(o.world, LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_LINING));
    assert_int_equal(instances.count, 3);
    const lv_instance inn = instances.items[0], in_hole = instances.items[1], well = instances.items[2];
    assert_that(inn.kind == LV_KIND_BUILDING && inn.cell == 20 && inn.scale == 2 && strcmp(inn.name, "inn") == 0);
    assert_near_vec3(lv_transform_apply(inn.transform, (lv_vec3){0, 1, 0}), 1e-9, 111, 26,
                     2 * (54 + 110 / 24.0 - 26 / 48.0));
    assert_that(in_hole.model == inn.model && in_hole.kind == LV_KIND_OBJECT &&
                fabs(in_hole.transform.origin.z - 110.5) < 1e-9);
    assert_that(well.transform.origin.z == 31.5 && well.cell == 0 && !well.name);
    assert_string_equal(lv_assets_model_name(lv_world_assets(o.world), well.model, &(lv_asset_name){""}),
                        "builtin:well");
    const lv_scene_object *given = lv_scene_of(o.world)->objects.items;
    assert_that(given->footprint.max.y == 4 && given->below_ground_count == 1 && given->below_ground->min.y == -3);

    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_find(o.world, "march\u00E9", &focus, &err));
    assert_near_vec3(focus.centre, 1e-9, 120, 24, 7 + 2 * ramp(5, 14));
    free(instances.items);
    lv_world_close(o.world);

    must_open(&o, "all.json", "height_scale=1 water_level=3");
    assert_near(lv_world_height_or(o.world, (lv_vec2){24, 0}, NAN), 7 + ramp(1, 16), 1e-9);
    assert_near(lv_world_water_level(o.world), 3, 0);
    lv_world_close(o.world);
}

static void lenient_syntax_and_encodings_read_the_same(void **state) {
    make_folder("my maps");
    make_folder("my maps/terrain");
    write_terrain("my maps/\u00EEle.pgm", 17, 17, ramp);
    write_terrain("my maps/terrain/new.pgm", 17, 17, ramp);
    const char *const forms[] = {
        ("\xEF\xBB\xBF{\r\n\"terrain\": {\"heightmap\": \"my maps\\\\\u00EEle.pgm\", \"height_range\": [0, 655.35]}\r\n}\r\n"),
        "// \xEEle\n{\"terrain\": {\"heightmap\": \"my maps\\\u00EEle.pgm\", \"height_range\": \"0,655.35\"}}",
        "{\"terrain\": {\"heightmap\": \"My Maps\\terrain\\new.pgm\", \"height_range\": [\"0\", \"655.35\"]}}",
        "// mine\n{ /* \"a\" */ \"Terrain\": {\"HeightMap\": \"land.pgm\", \"height-range\": [0, 655.35,], # hm\n},}",
        "{\u201Cterrain\u201D:\u00A0{\u201Cheightmap\u201D: \u201Cland.pgm\u201D, \"heightRange\": [0, 655.35]}}",
        ("{" TERRAIN ", \"version\": 1.0, \"buildings\": null, \"water_level\": null, \"placement\": {}}"),
    };
    for (size_t i = 0; i < LV_COUNT(forms); i++) {
        write_text("typed.json", forms[i]);
        opened o;
        must_open(&o, "typed.json", "");
        assert_near(sample_of(&o, 3, 2), ramp(3, 14), 1e-9);
        CHECK(!o.warned.count, "%s", o.warned.text);
        lv_world_close(o.world);
    }
    write_text("world.txt", "{" TERRAIN "}");
    assert_warning("world.txt", "", NULL);
    write_text("western.json", "{\n\"terrain\": {\"heightmap\": \"my maps/\xEEle.pgm\"}}");
    assert_not_opened("western.json", "", "line 2: the text is not valid UTF-8");
    assert_warning("western.json", "text_encoding=windows-1252", NULL);
}

static void an_error_gives_the_line_or_the_key(void **state) {
    const char *const cases[][2] = {
        {"{\n" TERRAIN ",\n\"objects\": [,\n}", "line 3"},
        {"/* a\n b */ {\n" TERRAIN "\n\"objects\": []}", "line 4"},
        {"{" TERRAIN ",\n\n" TERRAIN "}", "line 3"},
        {"{" TERRAIN ", \"Terrain\": {}}", "terrain: is given twice"},
        {"[1]", "expected keys in { }"},
        {"{}", "terrain: is missing"},
        {"{\"terrain\": {}}", "needs either"},
        {"{\"version\": 3, \"land\": 1}", "version: is 3, and this landview reads up to 2"},
        {"{\"terrain\": {\"heightmap\": \"gone.png\"}}", "terrain.heightmap: gone.png: no such file"},
        {"{\"terrain\": {\"heightmap\": \"bad.json\"}}", "terrain.heightmap: bad.json: not a kind"},
        {"{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 0}}",
         "terrain.cell_size: expected one size or two"},
        {"{\"terrain\": {\"heightmap\": \"land.pgm\", \"holes\": [[1, 2, 3]]}}", "terrain.holes[0]: expected [X0, Y0"},
        {"{\"terrain\": {\"dat\": \"" VALE "\", \"populate\": 3}}", "terrain.populate is only for heightmaps"},
        {"{" TERRAIN ", \"placement\": {\"rotation\": [0, 0, 0, 0]}}", "placement.rotation: expected a quaternion"},
        {"{" TERRAIN ", \"buildings\": {}}", "buildings: expected a list"},
        {"{" TERRAIN ", \"buildings\": [{\"position\": [1, 2]}]}", "buildings[0].model: is missing"},
        {"{" TERRAIN ", \"objects\": [{\"model\": \"a\", \"position\": true}]}",
         "objects[0].position: expected [X, Y], [X, Y, Z] or"},
        {"{" TERRAIN ", \"objects\": [{\"model\": \"a\", \"position\": [1, 1e99]}]}",
         "objects[0].position[1]: expected a number within"},
        {"{" TERRAIN ", \"objects\": [{\"model\": \"a\", \"position\": [1, 2], \"up\": \"x\"}]}",
         "objects[0].up: expected \"y\" or \"z\", not \"x\""},
        {"{" TERRAIN ", \"objects\": [{\"model\": \"a\", \"position\": [1, 2], \"scale\": -1}]}", "objects[0].scale"},
        {"{" TERRAIN
         ", \"buildings\": [{\"model\": \"a\", \"position\": [1, 2], \"below_ground\": [{\"min\": [0, 0, 0], \"max\": [1, 1, -1]}]}]}",
         "buildings[0].below_ground[0]: min must be below max"},
        {"{" TERRAIN ", \"places\": [{\"position\": [1, 2]}]}", "places[0].name: is missing"},
    };
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        write_text("bad.json", cases[i][0]);
        assert_not_opened("bad.json", "", cases[i][1]);
    }
}

static void small_mistakes_get_one_warning_each(void **state) {
    write_text("slips.json", "{" TERRAIN ", \"buildngs\": [], \"objects\": ["
                             "{\"model\": \"builtin:wel\", \"position\": [1, 2], \"id\": 1},"
                             "{\"model\": \"0x02000103\", \"position\": [1, 2], \"id\": 2},"
                             "{\"model\": \"hall.obj\", \"position\": [-5, 24], \"scale\": 0.001}]}");
    opened o;
    must_open(&o, "slips.json", "");
    const char *const wanted[] = {"buildngs: is not a known key, and is ignored; did you mean buildings?",
                                  "objects[0].id: is not a known key",
                                  "objects[0].model: there is no builtin:wel (the nearest is builtin:well)",
                                  "objects[1].model: 0x02000103 is the id of a dat model",
                                  "objects[2].position: is off the map",
                                  "objects[2]: is only 0.021 m across"};
    for (size_t i = 0; i < LV_COUNT(wanted); i++)
        assert_contains(o.warned.text, wanted[i]);
    assert_int_equal(o.warned.count, LV_COUNT(wanted));
    lv_instances instances = instances_of(o.world, LV_ALL_KINDS);
    assert_int_equal(instances.count, 3);
    assert_near_vec3(instances.items[2].transform.origin, 1e-9, -5, 24, ramp(0, 1));
    free(instances.items);
    lv_world_close(o.world);
}

// If the position is on the map, the ground height is taken there, however far away the model is.
static void a_model_in_map_coordinates_is_placed_at_those_coordinates(void **state) {
    write_text("utm.obj", "v 512048.001 5412024.002 3\nv 512049 5412024.002 3\nv 512048.001 5412025 3\nf 1 2 3\n");
    write_text("utm.json",
               "{" TERRAIN
               ", \"objects\": [{\"model\": \"utm.obj\", \"up\": \"z\", \"position\": [-512000, -5412000, 1]},"
               "{\"model\": \"utm.obj\", \"up\": \"z\", \"position\": [-512000, -5412000]},"
               "{\"model\": \"utm.obj\", \"up\": \"z\", \"position\": [24, 0]}]}");
    opened o;
    must_open(&o, "utm.json", "");
    CHECK(!o.warned.count, "%s", o.warned.text);
    const lv_instance *instances = lv_world_contents(o.world)->instances.items;
    const lv_vec3 corner = lv_assets_model(lv_world_assets(o.world), instances->model)->bounds.min;
    assert_near_vec3(lv_transform_apply(instances[0].transform, corner), 1e-5, 48.001, 24.002, 4);
    assert_near_vec3(lv_transform_apply(instances[1].transform, corner), 1e-5, 48.001, 24.002, ramp(2, 1) + 3);
    assert_near_vec3(lv_transform_apply(instances[2].transform, corner), 1e-5, 512072.001, 5412024.002, ramp(1, 0) + 3);
    lv_world_close(o.world);
}

static void a_cellar_is_measured_from_the_position_wherever_the_model_is(void **state) {
    write_text("far.obj", "v 5000 0 0\nv 5001 0 0\nv 5000 1 0\nf 1 2 3\n");
    write_text("far.json",
               "{" TERRAIN ", \"buildings\": [{\"model\": \"far.obj\", \"up\": \"z\", \"position\": [100, 50],"
               " \"below_ground\": [{\"min\": [-2, -2, -3], \"max\": [2, 2, 0]}]}]}");
    opened o;
    must_open(&o, "far.json", "");
    assert_that(lv_world_is_cut(o.world, (lv_vec2){101, 51}) && !lv_world_is_cut(o.world, (lv_vec2){5101, 51}));
    assert_that(lv_exclusion_zones_contain(&lv_world_contents(o.world)->zones, (lv_vec2){5100.5, 50.5}));
    lv_world_close(o.world);
}

static size_t count_within(const lv_world *world, lv_kinds kinds, lv_rect rect) {
    lv_instances instances = instances_of(world, kinds);
    size_t count = 0;
    for (size_t i = 0; i < instances.count; i++)
        count += lv_rect_contains(rect, lv_vec3_xy(instances.items[i].transform.origin));
    free(instances.items);
    return count;
}

static void scene_objects_are_sorted_among_a_dat_worlds_instances(void **state) {
    write_text("vale.json",
               "{\"terrain\": {\"dat\": \"" VALE "\", \"holes\": [[32070, 34200, 32170, 34300]]}, \"objects\": ["
               "{\"model\": \"0x02000103\", \"position\": [32558, 34586]}], \"buildings\": ["
               "{\"model\": \"hall.obj\", \"position\": [32560, 34590]},"
               "{\"model\": \"0x0100FFFF\", \"position\": [32449, 34561]}]}");
    opened o, plain;
    must_open(&o, "vale.json", "");
    must_open(&plain, VALE, "");
    assert_contains(o.warned.text, "buildings[1].model: the dat files have no model 0x0100FFFF");
    lv_landblock block;
    lv_error err;
    assert_ok(lv_world_landblock(o.world, 0xA9, 0xB4, LV_ALL_KINDS, &block, &err));
    char order[256] = "";
    lv_asset_name name;
    for (size_t i = 0; i < block.instances.count; i++)
        if (block.instances.items[i].cell == 12)
            snprintf(order + strlen(order), 32, " %s",
                     lv_assets_model_name(lv_world_assets(o.world), block.instances.items[i].model, &name));
    assert_that(strstr(order, " 0x01000134 hall.obj") == order && strstr(order, " 0x02000103"));
    assert_string_equal(lv_assets_model_name(lv_world_assets(o.world), block.instances.items[0].model, &name),
                        "0x0100FFFF");
    const lv_rect hole = {{32070, 34200}, {32170, 34300}};
    assert_that(count_within(plain.world, LV_KINDS_OF(LV_KIND_SCENERY), hole) &&
                !count_within(o.world, LV_KINDS_OF(LV_KIND_SCENERY), hole));
    lv_landblock_free(&block);
    lv_world_close(o.world);
    lv_world_close(plain.world);
}

static void a_scenes_building_displaces_generated_instances(void **state) {
    opened o;
    must_open(&o, "land.pgm", "height_range=0,100 populate=4");
    const lv_vec3 square = lv_world_place(o.world, 0)->position;
    const lv_rect taken = {{square.x, square.y - 150}, {square.x + 150, square.y + 150}};
    const size_t houses = count_within(o.world, LV_KINDS_OF(LV_KIND_BUILDING), lv_rect_grow(taken, 999));
    assert_that(count_within(o.world, LV_KINDS_OF(LV_KIND_BUILDING), taken) > 3 &&
                count_within(o.world, LV_KINDS_OF(LV_KIND_SCENERY), taken));
    lv_world_close(o.world);
    write_box("keep.obj", (lv_aabb){{-150, 0, 0}, {150, 150, 9}});
    write_printf(
        "keep.json",
        "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 100], \"populate\": 4}, \"buildings\": "
        "[{\"model\": \"keep.obj\", \"up\": \"z\", \"heading\": 90, \"position\": [%.17g, %.17g]}]}",
        square.x, square.y);
    must_open(&o, "keep.json", "");
    assert_int_equal(count_within(o.world, LV_ALL_KINDS, taken), 1);
    assert_int_equal(count_within(o.world, LV_KINDS_OF(LV_KIND_BUILDING), lv_rect_grow(taken, 5)), 1);
    assert_in_range(count_within(o.world, LV_KINDS_OF(LV_KIND_BUILDING), lv_rect_grow(taken, 999)), 4, houses - 3);
    lv_focus home;
    lv_error err;
    assert_ok(lv_home_find(o.world, &home, &err));
    assert_that(home.radius > 212);
    lv_world_close(o.world);
}

static void the_example_opens_without_a_warning(void **state) {
    assert_warning(LV_TEST_DATA "/../../assets/example/scene.json", "", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read),
        cmocka_unit_test(lenient_syntax_and_encodings_read_the_same),
        cmocka_unit_test(an_error_gives_the_line_or_the_key),
        cmocka_unit_test(small_mistakes_get_one_warning_each),
        cmocka_unit_test(scene_objects_are_sorted_among_a_dat_worlds_instances),
        cmocka_unit_test(a_scenes_building_displaces_generated_instances),
        cmocka_unit_test(a_model_in_map_coordinates_is_placed_at_those_coordinates),
        cmocka_unit_test(a_cellar_is_measured_from_the_position_wherever_the_model_is),
        cmocka_unit_test(the_example_opens_without_a_warning),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
