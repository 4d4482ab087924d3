// Editing pads, roads and several objects at once, with no window.
#include "editor/handles.h"
#include "fixture.h"
#include "terrain/quadtree.h"

#define BODY ((lv_handle){LV_HANDLE_BODY})

static const lv_vec2 POINTS[] = {{100, 100}, {160, 110}, {200, 160}};

static fixture *open_scene(void) {
    write_scene("", "");
    return open_fixture(SCENE);
}

static double height_at(const fixture *f, double x, double y) {
    return lv_world_terrain_height_or(f->collision.world, (lv_vec2){x, y}, NAN);
}

static const lv_scene_object *named(const fixture *f, const char *name) {
    for (size_t i = 0; i < scene_objects(f)->count; i++)
        if (scene_objects(f)->items[i].name && strcmp(scene_objects(f)->items[i].name, name) == 0)
            return &scene_objects(f)->items[i];
    return NULL;
}

static void add_road(fixture *f, bool is_graded) {
    lv_scene_object road = lv_scene_road_make(POINTS, LV_COUNT(POINTS));
    road.name = "Lane";
    road.is_graded = is_graded;
    assert_done(lv_editor_add_road(f->editor, &road, &f->err));
}

static void toggle(fixture *f, double x, double y) {
    const lv_pick pick = pick_along(f, ray_down_at(f, x, y));
    lv_editor_toggle(f->editor, &pick);
}

static void assert_file_has(const char *text) {
    lv_bytes file = read_file(SCENE);
    assert_true(LV_PUSH(&file, '\0'));
    assert_contains(file.items, text);
    free(file.items);
}

// The world's hash, with every sample, a slanting ray at each, and the bounds of the instances on each tile.
static uint64_t hash_all(fixture *f) {
    uint64_t hash = hash_world(f);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int gx = i % SIDE, gy = i / SIDE;
        const lv_vec3 p = {gx * CELL, gy * CELL, height_at(f, gx * CELL, gy * CELL)};
        hash = MIX_IN(hash, p.z,
                      i % 3 ? 0 : pick_along(f, ray_between(f, lv_vec3_add(p, (lv_vec3){31, 17, 9}), p)).point.z);
    }
    for (int i = 0; i < 4 * 64; i++) {
        const lv_aabb box = lv_world_listed_bounds(f->collision.world, (lv_tile){i / 64, i % 8, i / 8 % 8});
        hash = lv_aabb_is_empty(box) ? hash : MIX_IN(hash, box.min.x, box.min.z, box.max.y, box.max.z);
    }
    double lowest, highest;
    lv_world_height_range(f->collision.world, &lowest, &highest);
    return MIX_IN(hash, lowest, highest);
}

// Everything happens in one corner, or around the village, so that pads, cellars and roads overlap.
static void edit_at_random(fixture *f, lv_random *random, lv_vec2 around) {
    const lv_vec3 to =
        point_in(random, (lv_aabb){{around.x - 45, around.y - 45, 30}, {around.x + 45, around.y + 45, 30}});
    const int roll = scene_objects(f)->count < 4 ? 0 : lv_random_below(random, 14);
    const lv_view view = lv_view_of(&(lv_camera){.is_top = true, .region = {{0, 0}, {400, 400}}}, 400, 400);
    if (roll < 3) {
        assert_done(lv_editor_add(f->editor, roll == 2 ? LV_KIND_OBJECT : LV_KIND_BUILDING,
                                  roll ? "hut.obj" : "builtin:cellar-inn", AT(to), &f->err));
    } else if (roll == 3) {
        lv_scene_object road = lv_scene_road_make((lv_vec2[]){lv_vec3_xy(to), around, {to.y, to.x}}, 3);
        road.is_graded = true;
        assert_done(lv_editor_add_road(f->editor, &road, &f->err));
    } else if (roll < 9 && state_of(f).object) {
        assert_that(lv_editor_begin_drag(f->editor, (lv_handle){roll < 7    ? LV_HANDLE_BODY
                                                                : roll == 7 ? LV_HANDLE_UP
                                                                            : LV_HANDLE_TURN}));
        for (int step = 0; step < 3; step++)
            assert_done(lv_editor_drag(
                f->editor, ray_between(f, (lv_vec3){0, -50, 150}, (lv_vec3){to.x + 3 * step, to.y, to.z + step}),
                &f->err));
        assert_done(lv_editor_end_drag(f->editor, &f->err));
    } else if (roll < 12 && state_of(f).object) {
        assert_done(roll == 9 ? lv_editor_set_pads(f->editor, to.x > around.x, &f->err)
                              : (roll == 10 ? lv_editor_delete : lv_editor_duplicate)(f->editor, &f->err));
    } else if (roll == 12) {
        assert_done(lv_editor_undo(f->editor, &f->err));
    }
    if (lv_random_below(random, 3) == 0)
        lv_editor_select_within(f->editor, &view, lv_rect_grow((lv_rect){{to.x, 400 - to.y}, {to.x, 400 - to.y}}, 25),
                                false);
}

static void shaped_ground_that_is_edited_equals_its_saved_file_reopened(void **state) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        fixture *f = open_scene();
        const lv_vec2 around = seed ? lv_vec3_xy(lv_world_place(f->collision.world, 0)->position) : (lv_vec2){55, 55};
        const uint64_t original = hash_all(f);
        lv_random random = {seed};
        for (int step = 1; step <= 60; step++) {
            edit_at_random(f, &random, around);
            if (step % 3)
                continue;
            assert_done(lv_editor_save(f->editor, &f->err));
            fixture *fresh = open_fixture(SCENE);
            assert_int_equal(hash_all(f), hash_all(fresh));
            close_fixture(fresh);
        }
        while (state_of(f).can_undo)
            assert_done(lv_editor_undo(f->editor, &f->err));
        assert_int_equal(hash_all(f), original);
        close_fixture(f);
    }
}

static void a_pad_comes_with_a_building_follows_it_and_goes_with_it(void **state) {
    fixture *f = open_scene();
    const double before[] = {height_at(f, 123, 60), height_at(f, 183, 60)};
    assert_done(lv_editor_add(f->editor, LV_KIND_BUILDING, "builtin:barn", AT((lv_vec3){120, 60, 0}), &f->err));
    assert_near(height_at(f, 123, 60), hills(20, 10), 0.006);
    f->changed = LV_EMPTY_RECT;
    drag_and_drop(f, 120, 60, 180, 60);
    assert_near(height_at(f, 123, 60), before[0], 0);
    assert_near(height_at(f, 183, 60), hills(30, 10), 0.006);
    assert_that(f->changed.max.x < 250 && f->changed.max.y < 150);
    assert_done(lv_editor_delete(f->editor, &f->err));
    assert_near(height_at(f, 183, 60), before[1], 0);
    close_fixture(f);
}

static void a_raised_building_does_not_climb_its_own_pad(void **state) {
    write_scene("", "");
    write_json(SCENE, "{'terrain': {'heightmap': 'land.pgm', 'cell_size': 6, 'height_range': [0, 655.35]},"
                      " 'buildings': [{'model': 'hut.obj', 'up': 'z', 'position': [120, 120, 45], 'pad': true}]}");
    fixture *f = open_fixture(SCENE);
    const lv_vec3 eye = {60, 20, 120};
    const lv_pick pick = pick_along(f, ray_between(f, eye, (lv_vec3){120, 120, 50}));
    lv_editor_select(f->editor, &pick);
    assert_true(lv_editor_begin_drag(f->editor, BODY));
    lv_vec3 positions[4];
    for (size_t i = 0; i < LV_COUNT(positions); i++) {
        assert_done(lv_editor_drag(f->editor, ray_between(f, eye, (lv_vec3){i ? 126 : 120, 120, 50}), &f->err));
        positions[i] = state_of(f).object->position;
    }
    assert_near_vec3(positions[0], 0, 120, 120, 45);
    assert_near(lv_vec3_distance(positions[1], positions[3]), 0, 0);
    assert_near(positions[3].x, 126, 0.5);
    assert_near(positions[3].z -
                    lv_sample_height_or(lv_world_unshaped(f->collision.world), lv_vec3_xy(positions[3]), 0),
                45 - hills(20, 20), 0.01);
    close_fixture(f);
}

static void the_lod_quadtree_still_bounds_the_ground(void **state) {
    fixture *f = open_scene();
    const lv_heightfield *ground = &lv_world_terrain(f->collision.world)->heightfield;
    lv_quadtree *updated = lv_quadtree_build(ground, &f->err);
    assert_done(lv_editor_add(f->editor, LV_KIND_BUILDING, "builtin:barn", AT((lv_vec3){190, 190, 0}), &f->err));
    lv_scene_object raised = *state_of(f).object;
    raised.position.z = 90;
    assert_done(lv_editor_change(f->editor, &raised, &f->err));
    lv_quadtree_update(updated, ground, (lv_rect){{160, 160}, {220, 220}});
    lv_quadtree *fresh = lv_quadtree_build(ground, &f->err);
    for (int i = 0; i < 4 * 64; i++) {
        lv_tile_bounds a = {0}, b = {0};
        const lv_tile tile = {i / 64, i % 8, i / 8 % 8};
        assert_int_equal(lv_quadtree_bounds(updated, tile, &a), lv_quadtree_bounds(fresh, tile, &b));
        assert_that(a.bounds.min.z == b.bounds.min.z && a.bounds.max.z == b.bounds.max.z);
        assert_that(a.error >= b.error * 0.9999 && a.error <= 2 * b.error);
    }
    lv_quadtree_free(updated);
    lv_quadtree_free(fresh);
    close_fixture(f);
}

static void a_road_is_edited_point_by_point_and_undone(void **state) {
    fixture *f = open_scene();
    const uint64_t original = hash_all(f);
    add_road(f, true);
    assert_done(lv_editor_insert_point(f->editor, 3, (lv_vec2){260.00049, 170}, &f->err));
    lv_editor_select(f->editor, NULL);
    click(f, 130, 106);
    assert_that(state_of(f).object == named(f, "Lane"));

    const lv_handle handles[] = {{LV_HANDLE_NEW_POINT, 1}, {LV_HANDLE_POINT, 3}};
    const lv_vec2 drags[][2] = {{{130, 105}, {130, 80}}, {{200, 160}, {210, 150}}};
    for (size_t i = 0; i < LV_COUNT(handles); i++) {
        assert_true(lv_editor_begin_drag(f->editor, handles[i]));
        for (int k = 0; k < 2; k++)
            assert_done(lv_editor_drag(f->editor, ray_down_at(f, drags[i][k].x, drags[i][k].y), &f->err));
        assert_done(lv_editor_end_drag(f->editor, &f->err) && lv_editor_save(f->editor, &f->err));
    }
    assert_file_has("[[100, 100], [130, 80], [160, 110], [210, 150], [260, 170]], \"width\": 4.6, \"grade\": true");
    assert_done(lv_editor_delete(f->editor, &f->err) && lv_editor_save(f->editor, &f->err)); // the point last grabbed
    assert_file_has("[[100, 100], [130, 80], [160, 110], [260, 170]]");
    for (int i = 0; i < 5; i++)
        assert_done(lv_editor_undo(f->editor, &f->err));
    assert_that(!state_of(f).can_undo && !named(f, "Lane") && hash_all(f) == original);
    close_fixture(f);
}

static void an_edit_of_a_road_merges_with_another_programs(void **state) {
    const char *scene =
        "{'terrain': {'heightmap': 'land.pgm', 'cell_size': 6, 'height_range': [0, 655.35]}, 'roads': [\n"
        " {'points': [[10, 10], /* the gate */ [90, 10]], 'width': %d, 'surface': 'mud'}]}";
    write_scene("", "");
    write_json(SCENE, scene, 3);
    fixture *f = open_fixture(SCENE);
    click(f, 50, 10);
    assert_done(lv_editor_move_point(f->editor, 1, (lv_vec2){95, 20}, &f->err));
    write_json(SCENE, scene, 7);
    reload(f);
    assert_done(lv_editor_save(f->editor, &f->err));
    assert_file_has("{\"points\": [[10, 10], /* the gate */ [95, 20]], \"width\": 7, \"surface\": \"mud\"}]");
    close_fixture(f);
}

static void a_road_stays_over_its_samples_when_the_cells_change(void **state) {
    fixture *f = open_scene();
    add_road(f, false);
    assert_done(lv_editor_save(f->editor, &f->err));
    lv_world_scale scale = lv_world_scale_of(f->collision.world);
    scale.cell_size = 3;
    assert_done(lv_editor_rescale(f->editor, &scale, false, &f->err));
    f->options.changes = *state_of(f).changes;
    reload_as(f, true);
    assert_done(lv_editor_save(f->editor, &f->err));
    assert_file_has("[[50, 50], [80, 55], [100, 80]]");
    close_fixture(f);
}

static void a_road_clears_the_scenery_on_it(void **state) {
    fixture *f = open_scene();
    lv_instances trees = instances_of(f->collision.world, LV_KINDS_OF(LV_KIND_SCENERY));
    assert_that(trees.count > 10);
    const lv_vec2 ends[] = {lv_vec3_xy(trees.items[0].transform.origin),
                            lv_vec3_xy(trees.items[trees.count - 1].transform.origin)};
    const lv_scene_object road = lv_scene_road_make(ends, 2);
    assert_done(lv_editor_add_road(f->editor, &road, &f->err));
    free(trees.items);
    trees = instances_of(f->collision.world, LV_KINDS_OF(LV_KIND_SCENERY));
    for (size_t i = 0; i < trees.count; i++)
        assert_that(lv_vec2_length(lv_vec2_to_segment(lv_vec3_xy(trees.items[i].transform.origin), ends[0], ends[1])) >
                    4);
    free(trees.items);
    close_fixture(f);
}

static void several_objects_move_turn_and_go_as_one(void **state) {
    fixture *f = open_scene();
    const uint64_t original = hash_all(f);
    click(f, 40, 40);
    toggle(f, 40, 340);
    toggle(f, 340, 40);
    toggle(f, 340, 40);
    assert_int_equal(state_of(f).count, 2);
    assert_done(lv_editor_rotate(f->editor, 90, &f->err));
    assert_near(named(f, "Hut")->position.y, 190, 0);
    assert_near(named(f, "Kite")->position.x, 190, 0);
    assert_that(named(f, "Hut")->heading == 90 && named(f, "Kite")->heading == 90);
    assert_done(lv_editor_undo(f->editor, &f->err));

    const lv_pick hut = pick_along(f, ray_down_at(f, 40, 40));
    lv_editor_select_among(f->editor, &hut);
    assert_that(state_of(f).count == 2 && lv_editor_begin_drag(f->editor, BODY));
    assert_done(lv_editor_drag(f->editor, ray_down_at(f, 52, 46), &f->err) && lv_editor_end_drag(f->editor, &f->err));
    assert_near_vec3(named(f, "Kite")->position, 0.011, 52, 346, 40 + height_at(f, 52, 346) - height_at(f, 40, 340));

    assert_done(lv_editor_duplicate(f->editor, &f->err));
    assert_that(scene_objects(f)->count == 5 && state_of(f).count == 2);
    assert_done(lv_editor_undo(f->editor, &f->err) && lv_editor_undo(f->editor, &f->err) &&
                lv_editor_delete(f->editor, &f->err));
    assert_int_equal(scene_objects(f)->count, 1);
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_that(state_of(f).count == 2 && !state_of(f).is_unsaved && !state_of(f).can_undo && hash_all(f) == original);
    close_fixture(f);
}

// Grabs whatever handle is drawn at a point, and drags it to another.
static lv_handle_type drag_handle(fixture *f, const lv_view *view, lv_vec3 from, lv_vec3 to) {
    const lv_handle handle = lv_handle_under(f->editor, view, lv_view_pixel(view, from));
    assert_true(lv_editor_begin_drag(f->editor, handle));
    assert_done(lv_editor_drag(f->editor, ray_between(f, view->eye, from), &f->err) &&
                lv_editor_drag(f->editor, ray_between(f, view->eye, to), &f->err) &&
                lv_editor_end_drag(f->editor, &f->err));
    return handle.type;
}

static void handles_move_along_one_axis_turn_and_raise(void **state) {
    const lv_vec3 at = {40, 340, 40};
    const lv_camera camera = lv_camera_look_at((lv_vec3){70, 300, 75}, at, LV_DEFAULT_FOV);
    const lv_view view = lv_view_of(&camera, 800, 600);
    const double height = 600 * lv_view_pixel_size(&view, lv_vec3_distance(camera.eye, at)), arrow = 0.13 * height,
                 ring = 0.1 * height;
    fixture *f = open_scene();
    click(f, 40, 340);
    assert_int_equal(lv_handle_under(f->editor, &view, lv_view_pixel(&view, at)).type, LV_HANDLE_BODY);

    assert_int_equal(drag_handle(f, &view, (lv_vec3){40 + arrow, 340, 40}, (lv_vec3){45 + arrow, 340, 40}),
                     LV_HANDLE_EAST);
    assert_that(named(f, "Kite")->position.x == 45 && named(f, "Kite")->position.y == 340);
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_int_equal(drag_handle(f, &view, (lv_vec3){40, 340, 40 + arrow}, (lv_vec3){40, 340, 42.5 + arrow}),
                     LV_HANDLE_UP);
    assert_near_vec3(named(f, "Kite")->position, 0, 40, 340, 42.5);
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_int_equal(drag_handle(f, &view, (lv_vec3){40, 340 - ring, 40}, (lv_vec3){40 - ring, 340, 40}),
                     LV_HANDLE_TURN);
    assert_near(named(f, "Kite")->heading, 90, 0);
    assert_near_vec3(named(f, "Kite")->position, 0, 40, 340, 40);
    close_fixture(f);
}

static void preview(fixture *f, lv_pick_ray ray) {
    assert_done(lv_editor_preview(f->editor, LV_KIND_BUILDING, "hut.obj", ray, &(lv_frame_options){0}, &f->err));
}

static void a_preview_is_no_edit_until_it_is_placed(void **state) {
    fixture *f = open_scene();
    const uint64_t original = hash_all(f);
    preview(f, ray_down_at(f, 100, 60));
    preview(f, ray_down_at(f, 120, 60));
    assert_that(state_of(f).is_placing && !state_of(f).is_unsaved && !state_of(f).can_undo);
    assert_near(height_at(f, 123, 60), hills(20, 10), 0.006);
    reload(f);
    assert_that(!state_of(f).is_placing && !state_of(f).is_unsaved && hash_all(f) == original);
    preview(f, ray_down_at(f, 120, 60));
    preview(f, ray_down_at(f, -50, 60));
    assert_that(!state_of(f).is_placing && !state_of(f).is_unsaved && hash_all(f) == original);

    preview(f, ray_down_at(f, 100, 60));
    assert_done(lv_editor_rotate(f->editor, 30, &f->err));
    preview(f, ray_down_at(f, 120, 60));
    assert_done(lv_editor_end_drag(f->editor, &f->err) && state_of(f).is_unsaved && lv_editor_save(f->editor, &f->err));
    assert_file_has(
        "{ \"model\": \"hut.obj\", \"position\": [120, 60], \"heading\": 30, \"up\": \"z\", \"pad\": true,");
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_that(!state_of(f).can_undo && hash_all(f) == original);
    close_fixture(f);
}

// Displacing a generated house cannot be patched in, so the attempt is taken back and the layers are merged again.
static void a_pad_that_is_dropped_on_a_village_reports_the_ground_at_both_ends(void **state) {
    fixture *f = open_scene();
    assert_done(lv_editor_add(f->editor, LV_KIND_BUILDING, "builtin:barn", AT((lv_vec3){120, 60, 0}), &f->err));
    const lv_instance *house = lv_world_contents(f->collision.world)->instances.items + scene_objects(f)->count;
    while (house->kind != LV_KIND_BUILDING ||
           lv_vec2_distance(lv_vec3_xy(house->transform.origin),
                            lv_vec3_xy(lv_world_place(f->collision.world, 0)->position)) > 60)
        house++;
    const lv_vec2 to = lv_vec3_xy(house->transform.origin);
    start_drag(f, 120, 60, to.x, to.y);
    assert_that(lv_rect_contains(f->changed_ground, (lv_vec2){120, 60}) && lv_rect_contains(f->changed_ground, to));
    close_fixture(f);
}

static void a_band_selects_a_road_only_with_all_its_points(void **state) {
    fixture *f = open_scene();
    const lv_view view = lv_view_of(&(lv_camera){.is_top = true, .region = {{0, 0}, {400, 400}}}, 400, 400);
    add_road(f, false);
    lv_editor_select_within(f->editor, &view, (lv_rect){{90, 230}, {190, 310}}, false);
    assert_int_equal(state_of(f).count, 0);
    lv_editor_select_within(f->editor, &view, (lv_rect){{90, 230}, {210, 310}}, false);
    assert_ptr_equal(state_of(f).object, named(f, "Lane"));
    close_fixture(f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shaped_ground_that_is_edited_equals_its_saved_file_reopened),
        cmocka_unit_test(a_pad_comes_with_a_building_follows_it_and_goes_with_it),
        cmocka_unit_test(a_raised_building_does_not_climb_its_own_pad),
        cmocka_unit_test(the_lod_quadtree_still_bounds_the_ground),
        cmocka_unit_test(a_road_is_edited_point_by_point_and_undone),
        cmocka_unit_test(an_edit_of_a_road_merges_with_another_programs),
        cmocka_unit_test(a_road_stays_over_its_samples_when_the_cells_change),
        cmocka_unit_test(a_road_clears_the_scenery_on_it),
        cmocka_unit_test(several_objects_move_turn_and_go_as_one),
        cmocka_unit_test(handles_move_along_one_axis_turn_and_raise),
        cmocka_unit_test(a_preview_is_no_edit_until_it_is_placed),
        cmocka_unit_test(a_pad_that_is_dropped_on_a_village_reports_the_ground_at_both_ends),
        cmocka_unit_test(a_band_selects_a_road_only_with_all_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
