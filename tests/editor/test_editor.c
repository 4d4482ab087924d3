// Editing a scene, with no window.
#include "fixture.h"

#define TILTED "\"placement\": {\"position\": [50, -20, 7], \"rotation\": [0.96, 0.05, 0.03, 0.27]},"

static void assert_matches_file(fixture *f) {
    fixture *fresh = open_fixture(SCENE);
    assert_int_equal(hash_world(f), hash_world(fresh));
    close_fixture(fresh);
}

static void edit_at_random(fixture *f, lv_random *random) {
    const lv_vec3 to = point_in(random, (lv_aabb){{20, 20, 30}, {360, 360, 30}});
    const int roll = scene_objects(f)->count < 2 ? 0 : lv_random_below(random, 10);
    if (roll < 2) {
        assert_done(lv_editor_add(f->editor, roll ? LV_KIND_OBJECT : LV_KIND_BUILDING,
                                  roll ? "hut.obj" : "builtin:cellar-inn",
                                  AT(lv_world_from_terrain(f->collision.world, to)), &f->err));
        return;
    }
    const lv_instance instance =
        lv_world_contents(f->collision.world)->instances.items[lv_random_below(random, (int)scene_objects(f)->count)];
    lv_editor_select(f->editor,
                     &(lv_pick){instance.kind, lv_world_from_terrain(f->collision.world, instance.transform.origin),
                                .instance = instance});
    if (roll < 5)
        assert_done(lv_editor_begin_drag(f->editor, (lv_handle){LV_HANDLE_BODY}) &&
                    lv_editor_drag(f->editor, ray_down_at(f, to.x, to.y), &f->err) &&
                    lv_editor_rotate(f->editor, to.x, &f->err) && lv_editor_end_drag(f->editor, &f->err));
    else
        assert_done((roll == 5   ? lv_editor_duplicate
                     : roll == 6 ? lv_editor_delete
                     : roll < 9  ? lv_editor_undo
                                 : lv_editor_redo)(f->editor, &f->err));
}

static void an_edited_world_equals_its_saved_file_reopened(void **state) {
    for (int is_tilted = 0; is_tilted < 2; is_tilted++) {
        write_scene(is_tilted ? TILTED : "", "");
        fixture *f = open_fixture(SCENE);
        const uint64_t original = hash_world(f);
        lv_random random = {(uint64_t)is_tilted};
        for (int step = 1; step <= 40; step++) {
            uint64_t before[64];
            for (int i = 0; i < 64; i++)
                before[i] = hash_block(f->collision.world, i % 8, i / 8);
            f->changed = LV_EMPTY_RECT;
            edit_at_random(f, &random);
            const lv_block_range reported = lv_grid_blocks_under(lv_world_grid(f->collision.world), f->changed);
            for (int i = 0; i < 64; i++)
                assert_that(before[i] == hash_block(f->collision.world, i % 8, i / 8) ||
                            (i % 8 >= reported.first_bx && i % 8 <= reported.last_bx && i / 8 >= reported.first_by &&
                             i / 8 <= reported.last_by));
            if (step % 8)
                continue;
            assert_done(lv_editor_save(f->editor, &f->err));
            assert_matches_file(f);
            if (step % 16 == 0)
                reload(f);
        }
        assert_int_not_equal(hash_world(f), original);
        while (state_of(f).can_undo)
            assert_done(lv_editor_undo(f->editor, &f->err));
        assert_int_equal(hash_world(f), original);
        close_fixture(f);
    }
}

static void a_cutout_follows_its_building_and_the_grab_point_follows_the_pointer(void **state) {
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    const lv_vec3 eye = {10, 0, 70};
    const lv_pick pick = pick_along(f, ray_between(f, eye, (lv_vec3){42, 41, 34}));
    lv_editor_select(f->editor, &pick);
    assert_string_equal(state_of(f).object->name, "Hut");
    assert_true(lv_editor_begin_drag(f->editor, (lv_handle){LV_HANDLE_BODY}));
    assert_done(lv_editor_drag(f->editor, ray_between(f, eye, pick.point), &f->err));
    assert_false(state_of(f).is_unsaved);
    const lv_pick_ray ray = ray_between(f, eye, (lv_vec3){70, 45, 34});
    assert_done(lv_editor_drag(f->editor, ray, &f->err));
    const lv_vec3 to_point = lv_vec3_sub(state_of(f).selection.point, eye), position = state_of(f).object->position;
    assert_near(lv_vec3_distance(lv_vec3_normalise(to_point), lv_vec3_normalise(ray.direction)), 0, 0.01);
    assert_that(isnan(position.z) && position.x > 60);
    assert_that(lv_world_is_cut(f->collision.world, lv_vec3_xy(position)));
    assert_false(lv_world_is_cut(f->collision.world, (lv_vec2){40, 40}));

    const double above = 40 - lv_world_height_or(f->collision.world, (lv_vec2){40, 340}, NAN);
    drag_and_drop(f, 40, 340, 90, 300);
    assert_near_vec3(state_of(f).object->position, 0.001, 90, 300,
                     above + lv_world_height_or(f->collision.world, (lv_vec2){90, 300}, NAN));
    assert_near_vec3(lv_world_contents(f->collision.world)->instances.items[0].transform.origin, 2.5, 40, 40, 31);
    close_fixture(f);
}

static void a_cancelled_drag_changes_nothing(void **state) {
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    const uint64_t original = hash_world(f);
    const lv_pick_ray at_sky = {{0, 0, 100}, {0, 0, 1}};
    for (int ending = 0; ending < 6; ending++) {
        start_drag(f, 40, 40, 200, 200);
        assert_done(lv_editor_rotate(f->editor, 30, &f->err));
        assert_that(state_of(f).is_dragging && hash_world(f) != original);
        if (ending == 0)
            assert_done(lv_editor_cancel_drag(f->editor, &f->err));
        if (ending == 1)
            assert_done(lv_editor_drag(f->editor, at_sky, &f->err) && lv_editor_end_drag(f->editor, &f->err));
        if (ending == 2)
            lv_editor_select(f->editor, NULL);
        if (ending == 3)
            reload(f);
        if (ending == 4)
            assert_done(lv_editor_undo(f->editor, &f->err));
        if (ending == 5)
            assert_done(lv_editor_save(f->editor, &f->err));
        assert_done(lv_editor_drag(f->editor, ray_down_at(f, 9, 9), &f->err) && lv_editor_end_drag(f->editor, &f->err));
        assert_false(state_of(f).is_dragging || state_of(f).is_unsaved || state_of(f).can_undo);
        assert_int_equal(hash_world(f), original);
    }
    drag_and_drop(f, 40, 40, 40, 40);
    assert_false(state_of(f).can_undo);
    click(f, 5, 5);
    assert_false(lv_editor_begin_drag(f->editor, (lv_handle){LV_HANDLE_BODY}) || state_of(f).is_dragging);
    assert_matches_file(f);
    close_fixture(f);
}

static void old_linings_are_freed(void **state) {
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    start_drag(f, 40, 40, 41, 40);
    for (int i = 0; i < 20; i++)
        assert_done(lv_editor_drag(f->editor, ray_down_at(f, 42 + i, 40), &f->err));
    const lv_model_cache *model_cache = lv_assets_imports(lv_world_assets(f->collision.world));
    size_t in_memory = 0;
    for (size_t i = 0; i < model_cache->models.count; i++)
        in_memory += !lv_model_is_empty(&model_cache->models.items[i]->model);
    assert_int_equal(in_memory, 3);
    close_fixture(f);
}

static uint64_t hash_draw_list(fixture *f, lv_frame_builder *frame_builder) {
    const lv_view view = lv_view_of(&(lv_camera){.is_top = true, .region = {{0, 0}, {200, 100}}}, 400, 200);
    const lv_draw_list *list =
        lv_frame_build(frame_builder, &view, &(lv_frame_options){lv_quality_preset(LV_QUALITY_LOW)}, &f->err);
    assert_done(list);
    uint64_t hash = list->cutouts.count;
    for (const lv_draw_item *item = list->items.items; item < list->items.items + list->items.count; item++)
        if (lv_draw_item_is_instance(item))
            hash = MIX_IN(hash, item->placed.transform.origin.x, item->placed.model->vertices.items->position[2]);
    return hash;
}

static void a_frame_builder_keeps_up_with_a_drag(void **state) {
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    assert_done(f->frame_builder = lv_frame_builder_open(f->collision.world, (lv_budget){0}, &f->err));
    start_drag(f, 40, 40, 41, 40);
    for (int x = 50; x < 200; x += 30) {
        const uint64_t before = hash_draw_list(f, f->frame_builder);
        assert_done(lv_editor_drag(f->editor, ray_down_at(f, x, 40), &f->err));
        lv_frame_builder *fresh = lv_frame_builder_open(f->collision.world, (lv_budget){0}, &f->err);
        assert_int_equal(hash_draw_list(f, f->frame_builder), hash_draw_list(f, fresh));
        assert_int_not_equal(hash_draw_list(f, f->frame_builder), before);
        lv_frame_builder_close(fresh);
    }
    lv_frame_builder_close(f->frame_builder);
    close_fixture(f);
}

static void history_and_selection_survive_a_reload(void **state) {
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    drag_and_drop(f, 40, 340, 60, 340);
    write_scene("", "{\"model\": \"builtin:well\", \"position\": [9, 9]},");
    reload(f);
    assert_that(scene_objects(f)->count == 4 && state_of(f).is_unsaved && state_of(f).object->position.x == 60);
    assert_done(lv_editor_save(f->editor, &f->err));
    assert_false(state_of(f).is_unsaved);
    reload(f);
    assert_false(state_of(f).is_unsaved);
    assert_string_equal(state_of(f).selection.instance.name, "Kite");
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_that(scene_objects(f)->count == 4 && state_of(f).is_unsaved && state_of(f).object->position.x == 40);
    assert_done(lv_editor_redo(f->editor, &f->err));
    assert_false(state_of(f).is_unsaved);

    write_text(SCENE, "{\"terrain\": {\"heightmap\": \"land.pgm\"}}");
    reload(f);
    assert_that(state_of(f).selection.kind == LV_KIND_SKY && !state_of(f).object);
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_false(scene_objects(f)->count || state_of(f).is_unsaved);
    assert_done(lv_editor_adopt_world(f->editor, NULL, false, &f->err));
    assert_false(state_of(f).can_redo);
    close_fixture(f);
}

// Checks that the id finds the kite at this x, and that the kite is selected.
static void assert_kite_is(const fixture *f, lv_instance_id id, double x) {
    lv_instance instance;
    lv_block block;
    assert_true(lv_world_find_instance(f->collision.world, id, &instance, &block));
    assert_string_equal(instance.name, "Kite");
    assert_near(instance.transform.origin.x, x, 0);
    assert_int_equal(state_of(f).selection.instance.id, id);
    assert_ptr_equal(state_of(f).object, lv_scene_object_of(f->collision.world, id));
}

static void an_instance_id_and_the_selection_survive_edits_undo_saves_and_reloads(void **state) {
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    click(f, 40, 340);
    const lv_instance_id kite = state_of(f).selection.instance.id;
    drag_and_drop(f, 40, 340, 260, 340); // onto another landblock
    assert_kite_is(f, kite, 260);
    click(f, 40, 40);
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_kite_is(f, kite, 40);
    assert_done(lv_editor_redo(f->editor, &f->err) && lv_editor_save(f->editor, &f->err));
    assert_kite_is(f, kite, 260);
    reload(f);
    assert_kite_is(f, kite, 260);

    // Another program puts an object before it, so a freshly opened world would give it another id.
    write_scene("", "{\"model\": \"builtin:well\", \"position\": [9, 9]},");
    reload(f);
    assert_kite_is(f, kite, 40);
    assert_done(lv_editor_delete(f->editor, &f->err) && lv_editor_save(f->editor, &f->err));
    reload(f);
    assert_null(lv_scene_object_of(f->collision.world, kite));
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_kite_is(f, kite, 40);
    close_fixture(f);
}

static void undo_changes_only_the_fields_that_the_edit_changed(void **state) {
    write_scene("", "{\"name\": \"Box\", \"model\": \"builtin:crate\", \"position\": [9, 9]},");
    fixture *f = open_fixture(SCENE);
    click(f, 9, 9);
    assert_done(lv_editor_rotate(f->editor, 30, &f->err) && lv_editor_save(f->editor, &f->err));
    write_scene("", "{\"name\": \"Box\", \"model\": \"builtin:crate\", \"position\": [20, 9], \"heading\": 30},");
    reload(f);
    assert_done(lv_editor_undo(f->editor, &f->err));
    assert_that(state_of(f).object->heading == 0 && state_of(f).object->position.x == 20);
    close_fixture(f);
}

static void an_invalid_edit_fails_with_a_reason_and_changes_nothing(void **state) {
    write_scene("", "");
    write_text("broken.obj", "f 1 2 9\n");
    fixture *f = open_fixture(SCENE);
    const uint64_t original = hash_world(f);
    lv_error err;
    assert_fails(lv_editor_delete(f->editor, &err), LV_ERROR_USAGE, "nothing is selected");
    const lv_vec3 well = lv_world_place(f->collision.world, 0)->position, here = {9, 9, 0};
    click(f, well.x, well.y);
    assert_fails(lv_editor_rotate(f->editor, 5, &err), LV_ERROR_USAGE, "village");
    assert_fails(lv_editor_add(f->editor, LV_KIND_OBJECT, "builtin:wel", AT(here), &err), LV_ERROR_MISSING,
                 "builtin:well");
    assert_fails(lv_editor_add(f->editor, LV_KIND_OBJECT, "broken.obj", AT(here), &err), LV_ERROR_MISSING,
                 "broken.obj");
    assert_fails(lv_editor_add(f->editor, LV_KIND_OBJECT, "hut.obj", AT((lv_vec3){-9, 9}), &err), LV_ERROR_MISSING,
                 "no ground");
    assert_int_equal(state_of(f).selection.kind, LV_KIND_OBJECT);
    click(f, 40, 40);
    assert_fails(lv_editor_rotate(f->editor, NAN, &err), LV_ERROR_LIMIT, "heading");
    assert_fails(lv_editor_change(f->editor, &(lv_scene_object){.scale = 0}, &err), LV_ERROR_LIMIT, "scale");
    assert_fails(lv_editor_change(f->editor, &(lv_scene_object){.name = "\xFF", .scale = 1}, &err),
                 LV_ERROR_UNSUPPORTED, "UTF-8");
    assert_fails(lv_editor_save_as(f->editor, "land.pgm", &(lv_scene_write_options){&f->inputs}, &err), LV_ERROR_USAGE,
                 "own files");
    assert_false(state_of(f).is_unsaved || state_of(f).can_undo);
    assert_int_equal(hash_world(f), original);
    write_box("broken.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    assert_ok(lv_editor_add(f->editor, LV_KIND_OBJECT, "broken.obj", AT(here), &err));
    close_fixture(f);
}

static void a_change_past_the_limit_of_cutouts_is_refused(void **state) {
    write_scene("", "");
    lv_bytes text = {0};
    put_text(&text, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"holes\": [");
    for (int i = 0; i < LV_MAX_CUTOUTS; i++)
        put_text(&text, "[%d, 0, %d, 1],", i, i + 1);
    put_text(&text, "]}, \"objects\": [{\"model\": \"hut.obj\", \"position\": [90, 90]}]}");
    save_bytes(SCENE, &text);
    fixture *f = open_fixture(SCENE);
    lv_error err;
    assert_fails(lv_editor_add(f->editor, LV_KIND_BUILDING, "builtin:cellar-inn", AT((lv_vec3){50, 50}), &err),
                 LV_ERROR_LIMIT, "4096");
    assert_false(state_of(f).is_unsaved || state_of(f).can_undo);
    assert_matches_file(f);
    close_fixture(f);
}

static void a_dat_world_accepts_new_objects_but_its_own_are_read_only(void **state) {
    fixture *f = open_fixture(VALE);
    lv_error err;
    click(f, 32558, 34586);
    assert_fails(lv_editor_delete(f->editor, &err), LV_ERROR_USAGE, "dat files");
    reload(f);
    assert_int_equal(state_of(f).selection.kind, LV_KIND_BUILDING);
    assert_done(lv_editor_add(f->editor, LV_KIND_BUILDING, "0x01000134", AT((lv_vec3){32500, 34500}), &f->err));
    drag_and_drop(f, 32500, 34500, 32520, 34510);
    assert_near(state_of(f).selection.instance.transform.origin.x, 32520, 0.001);
    close_fixture(f);
}

static lv_pick pick_indoors(fixture *f, lv_vec3 eye, lv_vec3 look) {
    return lv_pick_along(&f->collision, (lv_pick_ray){eye, lv_vec3_sub(look, eye)}, &(lv_frame_options){0});
}

static void an_object_is_added_and_dragged_on_the_floor_of_a_dungeon(void **state) {
    fixture *f = open_fixture(VALE);
    const lv_vec3 eye = {32862, 34935.5, -10.3};
    const lv_pick floor = pick_indoors(f, eye, (lv_vec3){32862, 34938, -12});
    lv_error err;
    assert_fails(lv_editor_add(f->editor, LV_KIND_BUILDING, "builtin:inn", &floor, &err), LV_ERROR_USAGE, "in a room");
    assert_done(lv_editor_add(f->editor, LV_KIND_OBJECT, "builtin:crate", &floor, &f->err));
    assert_near_vec3(state_of(f).object->position, 0.002, 32862, 34938, -12);
    assert_int_equal(state_of(f).selection.instance.room, 0xABB60104);

    const lv_pick crate = pick_indoors(f, eye, (lv_vec3){32862, 34938, -11.7});
    lv_editor_select(f->editor, &crate);
    assert_true(state_of(f).object && lv_editor_begin_drag(f->editor, (lv_handle){LV_HANDLE_BODY}));
    const lv_pick_ray aside = {eye, lv_vec3_sub(lv_vec3_add(crate.point, (lv_vec3){1, 1, 0}), eye)};
    assert_done(lv_editor_drag(f->editor, aside, &f->err) && lv_editor_end_drag(f->editor, &f->err));
    assert_near_vec3(state_of(f).object->position, 0.002, 32863, 34939, -12);
    assert_true(lv_editor_begin_drag(f->editor, (lv_handle){LV_HANDLE_BODY}));
    const lv_pick_ray into_rock = {eye, {-90, 0, -1}};
    assert_done(lv_editor_drag(f->editor, into_rock, &f->err) && lv_editor_end_drag(f->editor, &f->err));
    assert_done(lv_editor_duplicate(f->editor, &f->err));
    assert_that(scene_objects(f)->items[0].position.x == 32863 && state_of(f).object->position.z == -12);
    close_fixture(f);
}

static void a_position_given_as_text_stays_until_the_object_is_moved(void **state) {
    write_text(SCENE, "{\"terrain\": {\"dat\": \"" VALE
                      "\"}, \"objects\": [{\"model\": \"builtin:crate\", \"position\": \"0xA9B40001\"}]}");
    fixture *f = open_fixture(SCENE);
    click(f, 32460, 34572);
    assert_done(lv_editor_rotate(f->editor, 5, &f->err));
    assert_string_equal(state_of(f).object->place, "0xA9B40001");
    drag_and_drop(f, 32460, 34572, 32463, 34572);
    assert_that(!state_of(f).object->place && fabs(state_of(f).object->position.x - 32463) < 0.01);
    close_fixture(f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_world_equals_its_saved_file_reopened),
        cmocka_unit_test(a_cutout_follows_its_building_and_the_grab_point_follows_the_pointer),
        cmocka_unit_test(a_cancelled_drag_changes_nothing),
        cmocka_unit_test(old_linings_are_freed),
        cmocka_unit_test(a_frame_builder_keeps_up_with_a_drag),
        cmocka_unit_test(history_and_selection_survive_a_reload),
        cmocka_unit_test(an_instance_id_and_the_selection_survive_edits_undo_saves_and_reloads),
        cmocka_unit_test(undo_changes_only_the_fields_that_the_edit_changed),
        cmocka_unit_test(an_invalid_edit_fails_with_a_reason_and_changes_nothing),
        cmocka_unit_test(a_change_past_the_limit_of_cutouts_is_refused),
        cmocka_unit_test(a_dat_world_accepts_new_objects_but_its_own_are_read_only),
        cmocka_unit_test(an_object_is_added_and_dragged_on_the_floor_of_a_dungeon),
        cmocka_unit_test(a_position_given_as_text_stays_until_the_object_is_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
