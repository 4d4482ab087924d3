// What a map's woods, roads and houses do to the plants, the first view and the audit.
#include "support/map_files.h"
#include "support/scans.h"
#include "world/places.h"

#define HOUSE AREA("'building': 'yes'", BOX(100, 100, 130, 120))
#define ROAD LINE("'highway': 'primary', 'width': '12'", "[0,200],[384,200]")
#define LAKE AREA("'natural': 'water'", BOX(250, 250, 330, 330))
#define WOOD AREA("'landuse': 'forest'", BOX(40, 40, 360, 360) "," BOX(200, 60, 300, 160))

static double rolling(int gx, int gy) {
    return 30 + 6 * sin(gx) + 4 * cos(gy * 1.3);
}

static size_t plants_in(const lv_world *world, lv_rect rect) {
    const lv_instances plants = instances_of(world, LV_KINDS_OF(LV_KIND_SCENERY));
    size_t count = 0;
    for (size_t i = 0; i < plants.count; i++)
        count += lv_rect_contains(rect, lv_vec3_xy(plants.items[i].transform.origin));
    free(plants.items);
    return count;
}

static void assert_clear_of_the_map(const lv_world *world) {
    assert_int_equal(plants_in(world, (lv_rect){{98, 98}, {132, 122}}), 0);
    assert_int_equal(plants_in(world, (lv_rect){{0, 194}, {384, 206}}), 0);
    assert_int_equal(plants_in(world, (lv_rect){{250, 250}, {330, 330}}), 0);
}

static void a_wood_has_trees_but_not_on_its_road_house_lake_or_clearing(void **state) {
    physics_fixture f;
    open_town(&f, rolling, WOOD, HOUSE, ROAD, LAKE);
    assert_in_range(plants_in(f.opened.world, (lv_rect){{40, 220}, {240, 360}}), 300, 440);
    assert_int_equal(plants_in(f.opened.world, (lv_rect){{204, 64}, {296, 156}}), 0);
    assert_int_equal(plants_in(f.opened.world, (lv_rect){{0, 0}, {36, 384}}), 0);
    assert_clear_of_the_map(f.opened.world);
    assert_found(scan_world(f.opened.world, (lv_scan_options){0}), "");
    close_physics_fixture(&f);
}

static void invented_scenery_keeps_off_them_too(void **state) {
    physics_fixture f;
    write_map("town.geojson", HOUSE, ROAD, LAKE);
    make_physics_fixture(&f, rolling, ", \"populate\": 3", ", \"features\": [\"town.geojson\"]");
    assert_that(count_instances(f.opened.world, LV_KIND_SCENERY) > 50);
    assert_clear_of_the_map(f.opened.world);
    close_physics_fixture(&f);
}

static void and_so_does_a_dat_worlds(void **state) {
    const lv_rect hall = {{32700, 34760}, {32900, 34960}};
    lv_error err;
    write_map("hall.geojson", AREA("", BOX(32700, 34760, 32900, 34960)));
    for (int has_hall = 0; has_hall <= 1; has_hall++) {
        lv_world *world = lv_world_open(VALE, &(lv_open_options){.features = has_hall ? "hall.geojson" : NULL}, &err);
        assert_ok(world);
        assert_int_equal(plants_in(world, hall) == 0, has_hall);
        lv_world_close(world);
    }
}

static void the_first_view_is_of_the_densest_houses_or_else_of_a_track(void **state) {
    physics_fixture f;
    lv_focus home;
    lv_error err;
    open_town(&f, rolling, AREA("", BOX(10, 10, 60, 50)), AREA("", BOX(300, 300, 308, 308)),
              AREA("", BOX(312, 300, 320, 308)), AREA("", BOX(306, 312, 314, 320)));
    assert_ok(lv_home_find(f.opened.world, &home, &err));
    assert_that(lv_vec2_distance(lv_vec3_xy(home.centre), (lv_vec2){310, 308}) < 5 && !home.is_flat);
    close_physics_fixture(&f);
    open_town(&f, rolling, LINE("", "[20,40],[100,80]"));
    assert_ok(lv_home_find(f.opened.world, &home, &err));
    assert_that(lv_vec2_distance(lv_vec3_xy(home.centre), (lv_vec2){60, 60}) < 1 && home.is_flat);
    close_physics_fixture(&f);
}

static void the_audit_finds_a_mapped_house_that_a_pad_has_undercut(void **state) {
    write_map("town.geojson", AREA("'building': 'house', 'name': 'Old house'", BOX(124, 100, 134, 110)));
    write_terrain("level.pgm", 17, 17, level_land);
    write_json("cut.json",
               "{'terrain': {'heightmap': 'level.pgm', 'height_range': [0, 655.35]}, 'features': ['town.geojson'],"
               " 'buildings': [{'model': 'builtin:barn', 'position': [108, 108, 4], 'pad': true}]}");
    assert_found(scan_path("cut.json", (lv_scan_options){0}), "overhang Old house 2.00");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wood_has_trees_but_not_on_its_road_house_lake_or_clearing),
        cmocka_unit_test(invented_scenery_keeps_off_them_too),
        cmocka_unit_test(and_so_does_a_dat_worlds),
        cmocka_unit_test(the_first_view_is_of_the_densest_houses_or_else_of_a_track),
        cmocka_unit_test(the_audit_finds_a_mapped_house_that_a_pad_has_undercut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
