// Pads and roads: which samples they change, what stands on them, and their faults.
#include "physics/raycast.h"
#include "scene/scene_layer.h"
#include "support/tile_sets.h"
#include "world/cellar.h"

enum { WIDE = 45, DEEP = 38 };

static double hillside(int gx, int gy) {
    return 50 + 0.6 * gx + 0.2 * gy + (gx * 7 + gy * 13) % 5 / 10.0;
}

static double plane(int gx, int gy) {
    return 50 + 0.5 * gx + 0.25 * gy;
}

#define BLOCK "'model': 'block.obj', 'up': 'z'"

// Writes a scene on land.pgm. In `keys`, ' stands for ".
static void write_scene(lv_vec2 cell, const char *keys) {
    write_box("block.obj", (lv_aabb){{-4, -3, 0}, {9, 4, 3}});
    write_json(
        "scene.json",
        "{'version': 2, 'terrain': {'heightmap': 'land.pgm', 'cell_size': [%g, %g], 'height_range': [0, 655.35]}, %s}",
        cell.x, cell.y, keys);
}

static void open_scene(opened *o, double (*land)(int, int), double cell, const char *keys) {
    write_terrain("land.pgm", WIDE, DEEP, land);
    write_scene((lv_vec2){cell, cell}, keys);
    must_open(o, "scene.json", "");
}

static double height_at(const opened *o, double x, double y) {
    return lv_world_terrain_height_or(o->world, (lv_vec2){x, y}, NAN);
}

// Clips the cell's two halves to the footprint, which shares no code with the pads.
static bool touches_cell(const lv_oriented_rect *footprint, lv_vec2 cell, int gx, int gy) {
    const lv_vec3 sw = {gx * cell.x, gy * cell.y}, ne = {sw.x + cell.x, sw.y + cell.y};
    const lv_triangle halves[] = {{{sw, {ne.x, sw.y}, ne}}, {{sw, ne, {sw.x, ne.y}}}};
    return !lv_aabb_is_empty(lv_oriented_rect_bounds_of_part(footprint, &halves[0])) ||
           !lv_aabb_is_empty(lv_oriented_rect_bounds_of_part(footprint, &halves[1]));
}

static double distance_to_pad(bool is_set[DEEP][WIDE], lv_vec2 cell, int gx, int gy) {
    double nearest = INFINITY;
    for (int j = 0; j < DEEP; j++)
        for (int i = 0; i < WIDE; i++)
            nearest = is_set[j][i] ? lv_min(nearest, hypot((i - gx) * cell.x, (j - gy) * cell.y)) : nearest;
    return nearest;
}

static void a_pad_sets_the_cells_that_it_touches_and_eases_by_the_distance_from_them(void **state) {
    lv_random random = {24};
    write_terrain("land.pgm", WIDE, DEEP, hillside);
    for (int trial = 0; trial < 60; trial++) {
        const lv_vec2 cell = {(1 + lv_random_below(&random, 12)) / 4.0, (1 + lv_random_below(&random, 12)) / 4.0};
        const lv_vec3 at = point_in(&random, (lv_aabb){{-6, -6, 20}, {WIDE * cell.x + 6, DEEP * cell.y + 6, 120}});
        const double heading = lv_random_between(&random, 0, 360), blend = trial % 5 * 4.3;
        char keys[256];
        snprintf(keys, sizeof keys,
                 "'buildings': [{" BLOCK
                 ", 'position': [%.17g, %.17g, %.17g], 'heading': %.17g, 'pad': {'blend': %g}}]",
                 at.x, at.y, at.z, heading, blend);
        write_scene(cell, keys);
        opened o;
        must_open(&o, "scene.json", "");
        const lv_oriented_rect footprint = {{at, lv_quat_heading(heading)}, {{-4, -3}, {9, 4}}};
        bool is_set[DEEP][WIDE] = {0};
        for (int gy = 0; gy + 1 < DEEP; gy++)
            for (int gx = 0; gx + 1 < WIDE; gx++)
                if (touches_cell(&footprint, cell, gx, gy))
                    is_set[gy][gx] = is_set[gy][gx + 1] = is_set[gy + 1][gx] = is_set[gy + 1][gx + 1] = true;
        for (int gy = 0; gy < DEEP; gy++) {
            for (int gx = 0; gx < WIDE; gx++) {
                const double distance = distance_to_pad(is_set, cell, gx, gy);
                const double back = distance == 0 ? 0 : distance >= blend ? 1 : lv_smoothstep(0, blend, distance);
                assert_near(height_at(&o, gx * cell.x, gy * cell.y), lv_lerp(at.z, hillside(gx, gy), back), 1e-6);
            }
        }
        lv_world_close(o.world);
    }
}

static void later_entries_win_and_easing_never_tilts_a_floor(void **state) {
    opened o;
    open_scene(
        &o, plane, 2,
        "'buildings': [{" BLOCK ", 'position': [20, 20, 40], 'pad': true}, {" BLOCK
        ", 'position': [28, 20, 45], 'pad': true},"
        " {" BLOCK ", 'position': [20, 33, 70], 'pad': true}],"
        "'roads': [{'points': [[0, 20], [80, 20]], 'grade': true}, {'points': [[60, 0], [60, 70]], 'grade': true}]");
    for (int i = 0; i <= 14; i++) {
        assert_near(height_at(&o, 17, 17 + i / 2.0), 40, 0);
        assert_near(height_at(&o, 27, 17 + i / 2.0), 45, 0);
        assert_near(height_at(&o, 17, 30 + i / 2.0), 70, 0);
    }
    assert_near(height_at(&o, 50, 22), plane(25, 10), 1e-9);
    assert_near(height_at(&o, 62, 22), plane(30, 11), 1e-9);
    double lowest, highest;
    lv_world_height_range(o.world, &lowest, &highest);
    assert_near(lowest, 40, 0);
    lv_world_close(o.world);
}

// Whatever the cells' size, the road is level right to its edges. Small cells leave room for the shoulder.
static void a_graded_road_is_level_across_and_eases_back_within_eight_metres(void **state) {
    const double cells[] = {1, 3, 24};
    for (size_t i = 0; i < LV_COUNT(cells); i++) {
        const double cell = cells[i];
        const lv_vec2 from = {4 * cell, 6 * cell}, along = {0.8, 0.6}, across = {-0.6, 0.8};
        const lv_vec2 to = lv_vec2_add(from, lv_vec2_scale(along, 40 * cell));
        char keys[256];
        snprintf(keys, sizeof keys, "'roads': [{'points': [[%g, %g], [%g, %g]], 'width': 5, 'grade': 'TRUE'}]", from.x,
                 from.y, to.x, to.y);
        opened o;
        open_scene(&o, plane, cell, keys);
        for (int step = 10; step < 30; step++) {
            const lv_vec2 middle = lv_vec2_add(from, lv_vec2_scale(along, step * cell));
            for (int side = -5; side <= 5; side++) {
                const lv_vec2 p = lv_vec2_add(middle, lv_vec2_scale(across, side / 2.0));
                assert_near(height_at(&o, p.x, p.y), 50 + (0.5 * middle.x + 0.25 * middle.y) / cell, 1e-6);
            }
        }
        size_t eased = 0;
        for (int n = 0; cell < 5 && n < WIDE * DEEP; n++) {
            const int gx = n % WIDE, gy = n / WIDE;
            const double beyond = lv_vec2_length(lv_vec2_to_segment((lv_vec2){gx * cell, gy * cell}, from, to)) - 2.5;
            const bool is_changed = fabs(height_at(&o, gx * cell, gy * cell) - plane(gx, gy)) > 1e-6;
            assert_that(beyond < 8 || !is_changed);
            eased += beyond > 6 && is_changed;
        }
        assert_that(cell > 5 || eased > 20);
        lv_world_close(o.world);
    }
}

static void what_stands_on_the_ground_rises_and_sinks_with_it(void **state) {
    opened o;
    open_scene(&o, plane, 2,
               "'buildings': [{" BLOCK ", 'position': [40, 40], 'pad': true}, {" BLOCK
               ", 'position': [47, 41], 'pad': {'blend': 0}}],"
               "'objects': [{'model': 'builtin:crate', 'position': [37, 38]},"
               " {'model': 'builtin:crate', 'position': [37, 38, 60]},"
               " {'model': 'builtin:crate', 'position': 'Yard'}], 'places': [{'name': 'Yard', 'position': [37, 42]}]");
    const double wanted[] = {65, 66.875, 65, 60, 65};
    for (size_t i = 0; i < LV_COUNT(wanted); i++)
        assert_near(lv_scene_instance(o.world, i)->transform.origin.z, wanted[i], 1e-9);
    assert_near(lv_world_place(o.world, 0)->position.z, 65, 1e-9);
    lv_world_close(o.world);
}

static void a_cellar_on_a_pad_has_no_wall_for_an_apron(void **state) {
    for (int has_pad = 0; has_pad < 2; has_pad++) {
        char keys[256];
        snprintf(keys, sizeof keys,
                 "'buildings': [{" BLOCK ", 'position': [20, 20], 'heading': 20, 'pad': %s,"
                 " 'below_ground': [{'min': [-4, -3, -3], 'max': [12, 4, 0]}]}]",
                 has_pad ? "{'blend': 0}" : "false");
        opened o;
        open_scene(&o, plane, 1, keys);
        const lv_instance *lining = lv_scene_instance(o.world, 1);
        const double top = lv_assets_model(lv_world_assets(o.world), lining->model)->bounds.max.z;
        assert_that(lining->kind == LV_KIND_LINING && (has_pad ? fabs(top - LV_APRON_RISE) < 1e-6 : top > 5));
        lv_world_close(o.world);
    }
}

static double with_void(int gx, int gy) {
    return gx < 30 ? NAN : round(hills_at(gx, gy));
}

static void a_paged_terrain_is_shaped_like_one_in_memory(void **state) {
    opened worlds[2];
    for (int is_vast = 0; is_vast < 2; is_vast++) {
        write_tile_set(is_vast ? "vast" : "small", ".tif", hills_at, is_vast);
        write_json("scene.json",
                   "{'version': 2, 'terrain': {'heightmap': '%s', 'cell_size': 10}, 'buildings': ["
                   "{'model': 'builtin:barn', 'position': [1280, 1280, 1500], 'pad': {'blend': 90}}],"
                   "'roads': [{'points': [[1000, 1000], [1600, 1400]], 'width': 20, 'grade': true}]}",
                   is_vast ? "vast" : "small");
        must_open(&worlds[is_vast], "scene.json", "");
    }
    assert_non_null(lv_world_terrain(worlds[1].world)->heightfield.pager);
    lv_collision_world collision = lv_collision_world_make(worlds[1].world, (lv_budget){0});
    lv_random random = {1};
    for (int i = 0; i < 500; i++) {
        const lv_vec3 p = point_in(&random, (lv_aabb){{1100, 1100, 3000}, {1500, 1500, 3000}});
        assert_near(height_at(&worlds[1], p.x, p.y), height_at(&worlds[0], p.x, p.y), 0);
        assert_near(lv_raycast(&collision, p, (lv_vec3){0, 0, -1}, LV_KINDS_OF(LV_KIND_TERRAIN)).point.z,
                    height_at(&worlds[0], p.x, p.y), 1e-6);
    }
    assert_near(height_at(&worlds[1], 1280, 1280), 1500, 0);
    lv_collision_world_free(&collision);
    lv_world_close(worlds[0].world);
    lv_world_close(worlds[1].world);
}

static void shaping_makes_no_land_where_there_is_none(void **state) {
    write_tile("coast.tif", (lv_area){0, 0, 80, 80}, with_void);
    write_json("scene.json", "{'version': 2, 'terrain': {'heightmap': 'coast.tif'},"
                             " 'buildings': [{'model': 'builtin:barn', 'position': [300, 400, 700], 'pad': true}],"
                             " 'roads': [{'points': [[100, 200], [600, 300]], 'grade': true}]}");
    opened o;
    must_open(&o, "scene.json", "");
    for (int n = 0; n < 80 * 80; n++) {
        const int gx = n % 80, gy = n / 80;
        assert_int_equal(isnan(height_at(&o, gx * 10, gy * 10)) != 0, gx < 30);
    }
    assert_near(height_at(&o, 302, 400), 700, 0);
    lv_world_close(o.world);
}

static void faults_are_named(void **state) {
    const char *const cases[][2] = {
        {"'buildings': [{" BLOCK ", 'position': [9, 9], 'pad': 8}]", "buildings[0].pad: expected true, false or"},
        {"'buildings': [{" BLOCK ", 'position': [9, 9], 'pad': {'blend': -1}}]",
         "buildings[0].pad.blend: is -1, and must be from 0 to 1000"},
        {"'roads': [{'points': [[1, 1]]}]", "roads[0].points: expected at least two points"},
        {"'roads': [{'width': 3}]", "roads[0].points"},
        {"'roads': [{'points': [[1, 1], [2, 2, 2]]}]", "roads[0].points[1]: expected [X, Y]"},
        {"'roads': [{'points': [[1, 1], null]}]", "roads[0].points[1]"},
        {"'roads': [{'points': [[1, 1], [2, 2]], 'width': 0}]", "roads[0].width: is 0"},
        {"'roads': [{'points': [[1, 1], [2, 2]], 'grade': 0.1}]", "roads[0].grade: expected true or false"},
        {"'roads': {'points': [[1, 1], [2, 2]]}", "roads: expected"}};
    write_terrain("land.pgm", WIDE, DEEP, plane);
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        write_scene((lv_vec2){2, 2}, cases[i][0]);
        assert_not_opened("scene.json", "", cases[i][1]);
    }
    write_scene((lv_vec2){2, 2}, "'roads': [{'points': [[500, 1], [600, 2]]}]");
    assert_warning("scene.json", "", "roads[0].points: are off the map");
    write_json("scene.json", "{'terrain': {'dat': '%s'}, 'roads': [{'points': [[1, 1], [2, 2]]}]}", VALE);
    assert_not_opened("scene.json", "", "roads[0]: is only for heightmaps");

    write_tile_set("vast", ".pgm", hills_at, true);
    write_json("scene.json",
               "{'terrain': {'heightmap': 'vast', 'cell_size': 0.01, 'height_range': [0, 10]}, 'buildings': ["
               "{'model': 'builtin:barn', 'position': [1, 1], 'pad': {'blend': 1000}}]}");
    assert_not_opened("scene.json", "", "buildings[0].pad: pads and graded roads would reach more than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_sets_the_cells_that_it_touches_and_eases_by_the_distance_from_them),
        cmocka_unit_test(later_entries_win_and_easing_never_tilts_a_floor),
        cmocka_unit_test(a_graded_road_is_level_across_and_eases_back_within_eight_metres),
        cmocka_unit_test(what_stands_on_the_ground_rises_and_sinks_with_it),
        cmocka_unit_test(a_cellar_on_a_pad_has_no_wall_for_an_apron),
        cmocka_unit_test(a_paged_terrain_is_shaped_like_one_in_memory),
        cmocka_unit_test(shaping_makes_no_land_where_there_is_none),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
