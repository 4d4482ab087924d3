// The shapes of a map's buildings, as rays and the walker meet them.
#include "layers/features/feature_layer.h"
#include "layers/features/meaning.h"
#include "support/map_files.h"
#include "world/clusters.h"

#define ROOF(shape) "'height': 10, 'roof:height': 4, 'roof:shape': '" shape "'"

static physics_fixture f;

static double hillside(int gx, int gy) {
    return 10 + 12 * gx + (gx + gy) % 2 * 5;
}

static void lengths_are_read_in_their_units(void **state) {
    const struct {
        const char *text;
        double metres;
    } cases[] = {{"12", 12}, {"12,5 m", 12.5}, {"40 ft", 12.192}, {"12'6\"", 3.81}, {"6;9", 6}, {"~8 Meters", 8}};
    for (size_t i = 0; i < LV_COUNT(cases); i++)
        assert_near(lv_tag_length(cases[i].text), cases[i].metres, 1e-9);
    assert_that(isnan(lv_tag_length("tall")) && isnan(lv_tag_length("3 floors")) && isnan(lv_tag_length("")));
}

static void the_height_is_the_tags_or_three_metres_a_level_or_six(void **state) {
    open_town(&f, level_land, AREA("'height': '30 ft', 'building:levels': '7'", BOX(10, 10, 20, 20)),
              AREA("'building:levels': '4'", BOX(30, 10, 40, 20)), AREA("'height': '0'", BOX(50, 10, 60, 20)));
    assert_near(top_at(&f, 15, 15), 10 + 9.144, 1e-3);
    assert_near(top_at(&f, 35, 15), 10 + 12, 1e-3);
    assert_near(top_at(&f, 55, 15), 10 + 6, 1e-3);
    assert_string_equal(
        lv_tag_or(lv_feature_tags_of(f.opened.world, hit_from_above(&f, 35, 15).instance.id), "building:levels", ""),
        "4");
    close_physics_fixture(&f);
}

// The lowest and the highest ground are at vertices of the terrain, in the middle of walls.
static void on_a_slope_none_floats_and_none_is_buried(void **state) {
    open_town(&f, hillside, AREA("'height': 30", BOX(24, 10, 48, 40)), AREA("'height': 4", BOX(72, 10, 96, 40)));
    assert_near(top_at(&f, 30, 30), hillside(1, 1) + 30, 1e-3);
    assert_near(top_at(&f, 80, 30), hillside(4, 1) + 2.5, 1e-3);
    for (int y = 11; y < 40; y++) {
        const double z = lv_world_height_or(f.opened.world, (lv_vec2){24, y}, NAN) - 0.3;
        const lv_hit hit =
            lv_raycast(&f.collision, (lv_vec3){23, y, z}, (lv_vec3){1, 0, 0}, LV_KINDS_OF(LV_KIND_BUILDING));
        assert_near(hit.distance, 1, 0.05);
    }
    close_physics_fixture(&f);
}

static void a_courtyard_is_open_and_walls_stop_the_walker(void **state) {
    open_town(&f, level_land, AREA("'height': 9, 'roof:shape': 'hipped'", BOX(10, 10, 50, 50) "," BOX(20, 20, 40, 40)));
    assert_int_equal(hit_from_above(&f, 30, 30).kind, LV_KIND_TERRAIN);
    assert_near(top_at(&f, 15, 30), 19, 1e-2);
    lv_character walker = stand_at(&f, (lv_vec3){30, 30, 10});
    for (int step = 0; step < 600; step++)
        walker = lv_character_step(&f.collision, walker, (lv_character_input){.velocity = {4, 0}}, 1.0 / 60);
    assert_near(walker.base.x, 39.6, 0.35);
    assert_near(walker.floor, 10, 1e-3);
    close_physics_fixture(&f);
}

static void each_roof_has_its_shape_within_the_height(void **state) {
    open_town(&f, level_land, AREA(ROOF("gabled"), BOX(10, 10, 40, 20)), AREA(ROOF("hipped"), BOX(10, 30, 40, 40)),
              AREA(ROOF("pyramidal"), BOX(10, 50, 40, 60)),
              AREA(ROOF("skillion") ", 'roof:direction': 'E'", BOX(10, 70, 40, 80)),
              AREA(ROOF("gabled") ", 'roof:orientation': 'across'", BOX(10, 90, 40, 100)));
    const lv_vec3 points[] = {{10.5, 15, 20}, {25, 12.5, 18}, {20, 35, 20},   {12.5, 35, 18},
                              {25, 37.5, 18}, {25, 55, 20},   {17.5, 55, 18}, {25, 52.5, 18},
                              {17.5, 72, 19}, {32.5, 78, 17}, {25, 90.5, 20}, {17.5, 95, 18}};
    for (size_t i = 0; i < LV_COUNT(points); i++)
        assert_near(top_at(&f, points[i].x, points[i].y), points[i].z, 0.02);
    close_physics_fixture(&f);
}

static void a_roof_of_no_given_height_leaves_head_room_uphill(void **state) {
    open_town(&f, hillside, AREA("'roof:shape': 'hipped'", BOX(72, 10, 96, 40)));
    assert_that(top_at(&f, 95.99, 24) >= hillside(4, 1) + 2 && top_at(&f, 95.99, 24) < hillside(4, 1) + 2.3);
    close_physics_fixture(&f);
}

static void parts_replace_the_outline_that_they_fill(void **state) {
    open_town(&f, level_land, AREA("'building': 'church', 'height': '30'", BOX(10, 10, 50, 20)),
              AREA("'building:part': 'yes', 'height': '30'", BOX(10, 10, 20, 20)),
              AREA("'building:part': 'yes', 'height': '12'", BOX(20, 10, 44, 20)),
              AREA("'building:part': 'yes', 'height': '8', 'min_height': '5'", BOX(44, 10, 50, 20)),
              AREA("'landuse': 'residential'", BOX(0, 0, 90, 90)));
    assert_int_equal(count_instances(f.opened.world, LV_KIND_BUILDING), 1);
    assert_near(top_at(&f, 15, 15), 40, 1e-3);
    assert_near(top_at(&f, 30, 15), 22, 1e-3);
    assert_near(top_at(&f, 47, 15), 18, 1e-3);
    assert_near(lv_raycast(&f.collision, (lv_vec3){47, 15, 11}, (lv_vec3){0, 0, 1}, LV_ALL_KINDS).distance, 4, 1e-3);
    close_physics_fixture(&f);
}

static void a_bad_feature_costs_only_itself_and_one_warning(void **state) {
    open_town(&f, level_land, AREA("", "[[10,10],[20,10],[20,20],[10,20]]"),
              AREA("", "[[30,10],[40,20],[40,10],[30,23],[30,10]]"), AREA("'height': 1e6", BOX(50, 10, 60, 20)),
              AREA("'height': -3", BOX(70, 10, 80, 20)), AREA("", BOX(900, 10, 910, 20)),
              AREA("", BOX(90, 10, 100, 20)));
    assert_int_equal(count_instances(f.opened.world, LV_KIND_BUILDING), 1);
    assert_int_equal(f.opened.warned.count, 1);
    assert_contains(f.opened.warned.text,
                    "5 of 6 features are left out: 1 off the land (#4), 1 with an open ring (#0), "
                    "1 with crossing edges (#1), 2 with an absurd height (the first is #2)");
    close_physics_fixture(&f);
}

// A wedge at the finer level of detail, 4 m high in the west and 8 m in the east, and a sheet at the coarser.
static double top_of_wedge_at(double base, double x) {
    char translate[64];
    snprintf(translate, sizeof translate, "[100, 100, %g]},", base);
    write_json(
        "a.city.json", "%s%s%s",
        "{'type': 'CityJSON', 'version': '2.0', 'transform': {'scale': [0.5, 0.5, 0.5], 'translate': ", translate,
        "'vertices': [[0,0,0],[20,0,0],[20,20,0],[0,20,0],[0,0,8],[20,0,16],[20,20,16],[0,20,8]], 'CityObjects': {"
        "'tree': {'type': 'SolitaryVegetationObject'}, 'b': {'type': 'Building', 'children': ['p'], 'geometry': "
        "[{'type': 'MultiSurface', 'lod': '0', 'boundaries': [[[0,1,2,3]]]}]},"
        "'p': {'type': 'BuildingPart', 'parents': ['b'], 'geometry': [{'type': 'Solid', 'lod': '2.2', 'boundaries': "
        "[[[[0,3,2,1]],[[4,5,6,7]],[[0,1,5,4]],[[1,2,6,5]],[[2,3,7,6]],[[3,0,4,7]]]]}]}}}");
    make_physics_fixture(&f, level_land, "", ", \"features\": [\"a.city.json\"]");
    assert_int_equal(count_instances(f.opened.world, LV_KIND_BUILDING), 1);
    const double top = top_at(&f, x, 105);
    close_physics_fixture(&f);
    return top;
}

static void a_city_model_keeps_its_shape_and_is_stood_on_the_land(void **state) {
    assert_near(top_of_wedge_at(9.5, 102.5), 9.5 + 5, 1e-3);
    assert_near(top_of_wedge_at(9.5, 107.5), 9.5 + 7, 1e-3);
    assert_near(top_of_wedge_at(57, 102.5), 10 + 5, 1e-3);
    assert_near(top_of_wedge_at(-3, 102.5), 10 + 5, 1e-3);
}

static bool is_well_inside(lv_vec2 point) {
    bool is_inside = true;
    for (int heading = 45; heading < 360; heading += 90)
        is_inside &= lv_clusters_near(lv_world_clusters(f.opened.world), lv_vec2_towards(point, heading, 0.1), 0);
    return is_inside;
}

// Round numbers put rays exactly on the ridges, hips and valleys.
static void no_ray_slips_through_a_roof(void **state) {
    const char *const shapes[] = {"flat", "gabled", "hipped", "pyramidal", "skillion"};
    const char *const outlines[] = {BOX(10, 10, 50, 50) "," BOX(20, 20, 40, 42), BOX(60, 44, 80, 50),
                                    "[[60,10],[90,10],[90,18],[79,18],[79,40],[71,40],[71,18],[60,18],[60,10]]"};
    for (size_t i = 0; i < LV_COUNT(shapes); i++) {
        char features[LV_COUNT(outlines)][256];
        for (size_t k = 0; k < LV_COUNT(outlines); k++)
            snprintf(features[k], sizeof features[k], AREA("'roof:shape': '%s'", "%s"), shapes[i], outlines[k]);
        open_town(&f, level_land, features[0], features[1], features[2]);
        for (int x = 20; x < 180; x++)
            for (int y = 20; y < 100; y++)
                CHECK(!is_well_inside((lv_vec2){x / 2.0, y / 2.0}) || top_at(&f, x / 2.0, y / 2.0) > 12, "%s at %g,%g",
                      shapes[i], x / 2.0, y / 2.0);
        close_physics_fixture(&f);
    }
}

static void unreadable_coordinates_cost_only_their_feature(void **state) {
    open_town(&f, level_land, AREA("", "[[10,10],['a',10],[20,20],[10,10]]"),
              AREA("", "[[30,10],[null,null],[40,20],[30,10]]"), AREA("", BOX(90, 10, 100, 20)));
    assert_int_equal(count_instances(f.opened.world, LV_KIND_BUILDING), 1);
    assert_contains(f.opened.warned.text, "2 of 3 features are left out: 2 with damaged or no geometry");
    close_physics_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_are_read_in_their_units),
        cmocka_unit_test(the_height_is_the_tags_or_three_metres_a_level_or_six),
        cmocka_unit_test(on_a_slope_none_floats_and_none_is_buried),
        cmocka_unit_test(a_courtyard_is_open_and_walls_stop_the_walker),
        cmocka_unit_test(each_roof_has_its_shape_within_the_height),
        cmocka_unit_test(a_roof_of_no_given_height_leaves_head_room_uphill),
        cmocka_unit_test(parts_replace_the_outline_that_they_fill),
        cmocka_unit_test(a_bad_feature_costs_only_itself_and_one_warning),
        cmocka_unit_test(a_city_model_keeps_its_shape_and_is_stood_on_the_land),
        cmocka_unit_test(no_ray_slips_through_a_roof),
        cmocka_unit_test(unreadable_coordinates_cost_only_their_feature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
