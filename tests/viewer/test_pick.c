// Picking, the Inspector's properties, and outlines.
#include "model/builtin/builtin.h"
#include "scene/open.h"
#include "support/maps.h"
#include "viewer/debug_shapes.h"
#include "viewer/inspection.h"

static double ramp(int gx, int gy) {
    return 10 + gx + (gx * gy % 3) / 2.0;
}

static lv_collision_world open_collision(const char *path) {
    lv_error err;
    lv_world *world = lv_world_open(path, &(lv_open_options){0}, &err);
    assert_ok(world);
    return lv_collision_world_make(world, (lv_budget){0});
}

// The terrain is 1000 m east of the origin, and 100 m up.
static lv_collision_world open_yard(void) {
    write_terrain("land.pgm", 20, 20, ramp);
    write_box("hut.obj", (lv_aabb){{-4, -3, 0}, {4, 3, 5}});
    write_text(
        "yard.json",
        "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35], \"holes\": [[300, 0, 310, 9]]},"
        "\"water_level\": 10.5, \"placement\": {\"position\": [1000, 0, 100]}, \"buildings\": [{\"name\": \"Hut\","
        "\"model\": \"hut.obj\", \"up\": \"z\", \"position\": [120, 0, 17], \"heading\": 270,"
        "\"below_ground\": [{\"min\": [1, -2, -3], \"max\": [3, 2, 0]}]}]}");
    return open_collision("yard.json");
}

static void close_collision(lv_collision_world *collision) {
    lv_collision_world_free(collision);
    lv_world_close(collision->world);
}

static lv_pick pick_down(lv_collision_world *collision, double x, double y, lv_frame_options options) {
    return lv_pick_along(collision, (lv_pick_ray){{x, y, 500}, {0, 0, -1}}, &options);
}

// Each expected string is "label: value", or the start of one.
#define assert_properties(collision, pick, ...) check_properties(collision, pick, (const char *[]){__VA_ARGS__, NULL})

static void check_properties(lv_collision_world *collision, lv_pick pick, const char *const *wanted) {
    lv_properties properties = {0};
    lv_bytes all = {0};
    assert_true(lv_inspect(collision, &pick, &properties));
    assert_string_equal(properties.items[0].label, lv_kind_name(pick.kind));
    for (size_t i = 0; i < properties.count; i++)
        put_text(&all, "%s: %s\n", properties.items[i].label, properties.items[i].value);
    put_number(&all, 0, 1);
    for (; *wanted; wanted++)
        assert_contains(all.items, *wanted);
    free(all.items);
    free(properties.items);
}

static void a_pixel_picks_what_is_drawn_there(void **state) {
    lv_collision_world collision = open_yard();
    const lv_view top = lv_view_of(&(lv_camera){.is_top = true, .region = {{1000, 0}, {1400, 200}}}, 200, 100);
    const lv_pick ground =
        lv_pick_along(&collision, lv_pick_ray_through(&top, (lv_vec2){55, 87}), &(lv_frame_options){0});
    lv_ground truth;
    assert_true(lv_world_ground(collision.world, (lv_vec2){1110, 26}, &truth));
    assert_near_vec3(ground.point, 1e-6, 1110, 26, truth.z);
    assert_near(lv_vec3_distance(ground.normal, truth.normal), 0, 1e-9);

    const lv_view view = lv_view_of(&(lv_camera){.eye = {1100, -10, 130}, .heading = 90, .fov = 90}, 200, 100);
    const lv_pick wall =
        lv_pick_along(&collision, lv_pick_ray_through(&view, (lv_vec2){75, 80}), &(lv_frame_options){0});
    assert_string_equal(wall.instance.name, "Hut");
    assert_near_vec3(wall.point, 1e-6, 1117, -1.5, 130 - 0.6 * 17);
    assert_near_vec3(wall.normal, 1e-9, -1, 0, 0);
    assert_int_equal(
        lv_pick_along(&collision, lv_pick_ray_through(&view, (lv_vec2){9, 9}), &(lv_frame_options){0}).kind,
        LV_KIND_SKY);
    close_collision(&collision);
}

static void what_is_hidden_or_sliced_away_is_not_picked(void **state) {
    lv_collision_world collision = open_yard();
    assert_near(pick_down(&collision, 1120, 2, (lv_frame_options){0}).point.z, 122, 1e-6);
    assert_int_equal(pick_down(&collision, 1120, 2, (lv_frame_options){.hidden = LV_KINDS_OF(LV_KIND_BUILDING)}).kind,
                     LV_KIND_LINING);
    lv_frame_options sliced = {.debug_draw = {.is_sliced = true, .slice = 120}};
    assert_near(pick_down(&collision, 1120, 2, sliced).point.z, 117, 1e-6);
    sliced.debug_draw.slice = 110.4;
    assert_int_equal(pick_down(&collision, 1001, 1, sliced).kind, LV_KIND_TERRAIN);
    assert_int_equal(lv_pick_along(&collision, (lv_pick_ray){{1120, 2, 100}, {0, 0, 1}}, &sliced).kind, LV_KIND_SKY);

    lv_instance ball = {LV_KIND_OBJECT, lv_builtin_id(LV_BALL), {{50, 50, 30}, LV_NO_ROTATION}, 1};
    assert_properties(&collision, pick_down(&collision, 1050.3, 50.2, (lv_frame_options){.dynamic = {&ball, 1}}),
                      "object: builtin:ball");
    close_collision(&collision);
}

static void instances_terrain_and_water_are_described(void **state) {
    lv_collision_world collision = open_yard();
    assert_properties(&collision, pick_down(&collision, 1120, 2, (lv_frame_options){0}), "building: Hut\n",
                      "model: hut.obj\n", "position: 1120.000, 0.000, 117.000\n", "heading: 270",
                      "above ground: 2.000 m\n", "size: 8.00 x 6.00 x 5.00 m\n", "triangles: 12\n");
    assert_properties(&collision, pick_down(&collision, 1001, 0, (lv_frame_options){0}), "water: ", "depth: 0.458 m");
    assert_properties(&collision, (lv_pick){0}, "sky: ");
    for (int gy = 9; gy < 14; gy++) {
        char sample[32];
        snprintf(sample, sizeof sample, "sample: 4, %d\n", gy);
        const bool rises = lv_pick_diagonal(LV_DIAGONALS_GAME, 4, gy) == LV_SW_TO_NE;
        assert_properties(&collision, pick_down(&collision, 1110, gy * 24 + 22, (lv_frame_options){0}), sample,
                          rises ? "diagonal: SW to NE\ntriangle: 1 (SW, NE, NW)"
                                : "diagonal: SE to NW\ntriangle: 1 (NE, NW, SE)");
    }
    close_collision(&collision);
}

static void a_dat_worlds_ids_and_rooms_are_described(void **state) {
    lv_collision_world collision = open_collision(VALE);
    assert_properties(&collision, pick_down(&collision, 32558, 34586, (lv_frame_options){0}), "building: 0x01000134\n",
                      "landblock: 169, 180 (A9B4)\n", "cell: 12 (", "cell id: 0xA9B40022\n", "textures: 0x05",
                      "/loc: ");
    assert_properties(&collision, pick_down(&collision, 32570, 34610, (lv_frame_options){0}),
                      "terrain: ", "textures: 0x05", "map: ");
    const lv_frame_options plans[] = {
        {.hidden = LV_KINDS_OF(LV_KIND_BUILDING) | LV_KINDS_OF(LV_KIND_OBJECT)},
        {.hidden = LV_KINDS_OF(LV_KIND_OBJECT), .debug_draw = {.is_sliced = true, .slice = 60.5}}};
    for (size_t i = 0; i < LV_COUNT(plans); i++) {
        const lv_pick floor = pick_down(&collision, 32558, 34586, plans[i]);
        assert_near(floor.point.z, 59, 1e-4);
        assert_properties(&collision, floor, "room: 0xA9B40101\n", "part of: a building");
    }
    close_collision(&collision);
}

static lv_aabb bounds_of(const lv_debug_line *lines, size_t count) {
    lv_aabb box = LV_EMPTY_AABB;
    for (size_t i = 0; i < count; i++)
        box = lv_aabb_include(lv_aabb_include(box, lines[i].from), lines[i].to);
    return box;
}

static void outlines_lie_on_what_they_show(void **state) {
    lv_collision_world collision = open_yard();
    lv_debug_lines lines = {0};
    lv_pick pick = pick_down(&collision, 1120, 2, (lv_frame_options){0});
    assert_true(lv_outline_pick(&collision, &pick, &lines));
    assert_int_equal(lines.count, 24);
    assert_near_vec3(bounds_of(lines.items, 24).min, 1e-6, 117, -4, 14);

    lines.count = 0;
    pick = pick_down(&collision, 1400, 400, (lv_frame_options){0});
    assert_true(lv_outline_pick(&collision, &pick, &lines));
    assert_int_equal(lines.count, 4 * 3 + 4 + 3); // the map ends three cells into this landblock
    const size_t first_of_cutouts = lines.count;
    assert_true(lv_outline_cutouts(&collision, (lv_vec3){1300, 0, 0}, &lines));
    assert_near(bounds_of(lines.items + first_of_cutouts, (lines.count - first_of_cutouts) / 2).min.x, 300, 0);
    const size_t first_of_collision = lines.count;
    assert_true(lv_outline_collision(&collision, (lv_vec3){1300, 100, 125}, 0, &lines));
    assert_that(lines.count > first_of_collision + 30);
    for (size_t i = 0; i < lines.count; i++) {
        const lv_vec3 middle = lv_vec3_lerp(lines.items[i].from, lines.items[i].to, 0.5);
        assert_near(middle.z, lv_world_terrain_height_or(collision.world, lv_vec3_xy(middle), NAN),
                    i >= first_of_cutouts && i < first_of_collision ? 0.01 : 1e-6);
    }
    lines.count = 0;
    assert_true(lv_outline_collision(&collision, (lv_vec3){1120, 0, 125}, 0, &lines));
    assert_near(bounds_of(lines.items, lines.count).max.z, 22, 1e-6);
    free(lines.items);
    close_collision(&collision);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_picks_what_is_drawn_there),
        cmocka_unit_test(what_is_hidden_or_sliced_away_is_not_picked),
        cmocka_unit_test(instances_terrain_and_water_are_described),
        cmocka_unit_test(a_dat_worlds_ids_and_rooms_are_described),
        cmocka_unit_test(outlines_lie_on_what_they_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
