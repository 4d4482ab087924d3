// No edit is lost during a reload, to another program's changes, or in a save. Each test decides when
// a reload is adopted.
#include <glad/gl.h>

#include <SDL.h>
#include <stdatomic.h>
#include <unistd.h>

#include "support/map_files.h"
#include "viewer/additions.h"
#include "viewer/documents.h"
#include "viewer/frame.h"
#include "viewer/sessions.h"
#include "viewer/spawns.h"

#define SCENE "s.json"
#define TERRAIN "\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 2}"
#define CRATE(rest) "{\"model\": \"builtin:crate\", \"position\": " rest "}"
#define WITH(objects) "{" TERRAIN ", \"objects\": [" objects "]}"

static double slope(int gx, int gy) {
    return gx + gy;
}

static void open_crate(void) {
    write_text(SCENE, WITH(CRATE("[64, 64]")));
    open_with(SCENE, (lv_open_options){0});
}

static int set_up(void **state) {
    char *config = lv_path_absolute("config");
    setenv("XDG_CONFIG_HOME", config, 1);
    free(config);
    remove(SCENE);
    remove("t.json");
    write_terrain("land.pgm", 65, 65, slope);
    return 0;
}

static lv_hot_reload_client real_client;
static atomic_bool is_prepared;

static bool prepare_and_signal(void *context, lv_world *world, bool is_new_world, lv_error *err) {
    const bool ok = real_client.prepare(context, world, is_new_world, err);
    is_prepared = true;
    return ok;
}

// A change starts a reload at the second poll.
static void poll_files(void) {
    lv_hot_reload_poll(&s->hot_reload);
    lv_hot_reload_poll(&s->hot_reload);
}

// Starts a reload and waits until it has read the scene as it is now, but does not adopt the new world.
static void begin_reload(void) {
    static int length;
    FILE *terrain = fopen("land.pgm", "a");
    fprintf(terrain, "%*s", ++length, "");
    fclose(terrain);
    is_prepared = false;
    real_client = s->hot_reload.client;
    s->hot_reload.client.prepare = prepare_and_signal;
    poll_files();
    s->hot_reload.client = real_client; // the attempt has its own copy
    assert_that(lv_hot_reload_opening(&s->hot_reload));
    while (!is_prepared)
        SDL_Delay(1);
}

static void request_scale(lv_world_scale scale) {
    s->scale = scale;
    s->scale_state = LV_SCALE_REQUESTED;
}

static void enable_sea(void) {
    lv_world_scale scale = s->scale;
    scale.has_water = true;
    scale.water_level = 1;
    request_scale(scale);
}

// Reads a scene file. The result is valid until the next call.
static const lv_scene *saved(const char *path) {
    static lv_scene scene;
    lv_error err;
    lv_scene_free(&scene);
    lv_file *file = lv_file_open(path, &err);
    assert_ok(file && lv_scene_read(file, NULL, (lv_log){0}, &scene, &err));
    lv_file_close(file);
    return &scene;
}

static void assert_text_is(const char *wanted) {
    lv_bytes text = read_file(SCENE);
    assert_string_equal(text.items, wanted);
    free(text.items);
}

static void move_to(double x, double y) {
    lv_error err;
    lv_scene_object object = *lv_editor_state_of(s->editor).object;
    object.position = (lv_vec3){x, y, NAN};
    assert_ok(lv_editor_change(s->editor, &object, &err));
}

static void our_own_save_triggers_no_reload(void **state) {
    open_crate();
    DO(LV_DO_ROTATE_RIGHT, LV_DO_SAVE);
    poll_files();
    assert_null(lv_hot_reload_opening(&s->hot_reload));
    assert_false(lv_documents_is_unsaved(s));
}

static void an_undo_during_a_reload_is_kept(void **state) {
    open_crate();
    DO(LV_DO_ROTATE_RIGHT, LV_DO_SAVE);
    begin_reload();
    DO(LV_DO_ROTATE_RIGHT, LV_DO_SAVE, LV_DO_UNDO);
    finish_reloads();
    DO(LV_DO_SAVE);
    assert_near(saved(SCENE)->objects.items->heading, 15, 0);
}

static void a_copy_saved_during_a_reload_is_not_doubled(void **state) {
    open_crate();
    DO(LV_DO_ROTATE_RIGHT, LV_DO_SAVE);
    begin_reload();
    DO(LV_DO_DUPLICATE, LV_DO_SAVE);
    finish_reloads();
    DO(LV_DO_UNDO, LV_DO_SAVE);
    assert_int_equal(saved(SCENE)->objects.count, 1);
    DO(LV_DO_REDO, LV_DO_SAVE);
    assert_int_equal(saved(SCENE)->objects.count, 2);
}

static void rotations_between_two_reloads_add_up(void **state) {
    open_crate();
    DO(LV_DO_ROTATE_RIGHT, LV_DO_SAVE);
    begin_reload();
    DO(LV_DO_ROTATE_RIGHT, LV_DO_SAVE);
    lv_reload_step(s);
    DO(LV_DO_ROTATE_RIGHT);
    finish_reloads();
    DO(LV_DO_SAVE);
    assert_near(saved(SCENE)->objects.items->heading, 45, 0);
}

static void edits_after_save_as_go_to_the_new_scene(void **state) {
    lv_error err;
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    write_text(SCENE, WITH("{\"model\": \"hut.obj\", \"position\": [64, 64]}"));
    open_with(SCENE, (lv_open_options){0});
    make_folder("new");
    assert_ok(lv_documents_save_as(s, "new/t.json", LV_OUTSIDE_FILES_ASK, &err));
    DO(LV_DO_DUPLICATE, LV_DO_ROTATE_RIGHT, LV_DO_SAVE);
    finish_reloads();
    const lv_scene_objects objects = saved("new/t.json")->objects;
    assert_that(objects.count == 2 && objects.items[1].heading == 15 && !lv_documents_is_unsaved(s));
    assert_string_equal(objects.items[1].model, "t_files/hut.obj");
    assert_int_equal(saved(SCENE)->objects.count, 1);
}

static void another_world_does_not_replace_one_that_was_changed_meanwhile(void **state) {
    open_crate();
    lv_documents_request_close(s, "land.pgm");
    DO(LV_DO_ROTATE_RIGHT);
    finish_reloads();
    assert_contains(lv_session_error_text(s), "was changed");
    DO(LV_DO_SAVE);
    assert_near(saved(SCENE)->objects.items->heading, 15, 0);
}

// Checks both orders: the window reloads the other program's change before saving, or finds it only while saving.
static void assert_both_objects_are_kept(const char *theirs, double x) {
    for (int reloads_first = 0; reloads_first < 2; reloads_first++) {
        open_crate();
        move_to(30, 30);
        write_text(SCENE, theirs);
        if (reloads_first)
            finish_reloads();
        DO(LV_DO_SAVE);
        const lv_scene_objects objects = saved(SCENE)->objects;
        assert_that(objects.count == 2 && objects.items[0].position.x == 30 && objects.items[1].position.x == x);
        finish_reloads();
        assert_that(lv_scene_of(s->hot_reload.world)->objects.count == 2 && !lv_documents_is_unsaved(s));
        if (!reloads_first)
            close_session(NULL);
    }
}

static void a_crate_that_replaces_a_dragged_one_is_a_new_object(void **state) {
    assert_both_objects_are_kept(WITH(CRATE("[10, 110], \"scale\": 2, \"heading\": 9, \"note\": \"new\"")), 10);
}

static void a_copy_from_another_window_is_a_new_object(void **state) {
    assert_both_objects_are_kept(WITH(CRATE("[66, 64]")), 66);
}

static void a_redo_restores_another_programs_changes_to_the_object(void **state) {
    open_crate();
    DO(LV_DO_DUPLICATE, LV_DO_SAVE);
    const lv_vec3 p = lv_editor_state_of(s->editor).object->position;
    write_printf(SCENE, WITH(CRATE("[64, 64]") "," CRATE("[%.17g, %.17g], \"name\": \"Box\", \"heading\": 77")), p.x,
                 p.y);
    finish_reloads();
    DO(LV_DO_UNDO, LV_DO_SAVE, LV_DO_REDO, LV_DO_SAVE);
    const lv_scene_objects objects = saved(SCENE)->objects;
    assert_that(objects.count == 2 && objects.items[1].heading == 77 && objects.items[1].name);
}

static void a_saved_scale_follows_later_changes_to_the_file(void **state) {
    open_crate();
    lv_world_scale scale = s->scale;
    scale.white = 4;
    request_scale(scale);
    DO(LV_DO_SAVE);
    finish_reloads();
    assert_true(saved(SCENE)->options.heightmap.has_height_range);
    write_text(SCENE, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 30]}}");
    finish_reloads();
    enable_sea();
    DO(LV_DO_SAVE);
    finish_reloads();
    assert_text_is(
        "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 30]}, \"version\": 2, \"water_level\": 1}");
}

static void a_command_line_option_is_not_saved(void **state) {
    write_text(SCENE, "{" TERRAIN "}");
    open_with(SCENE, (lv_open_options){.heightmap.cell_size = {2.01, 2.01}});
    enable_sea();
    DO(LV_DO_SAVE);
    finish_reloads();
    assert_text_is("{" TERRAIN ", \"version\": 2, \"water_level\": 1}");
    assert_near(s->scale.cell_size, 2.01, 0);
}

static void a_grid_keeps_its_own_cell_size(void **state) {
    write_text("dem.asc", "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 5400000\ncellsize 30\n1 2\n3 4\n");
    write_text(SCENE, "{\"terrain\": {\"heightmap\": \"dem.asc\"}}");
    open_with(SCENE, (lv_open_options){0});
    lv_world_scale scale = s->scale;
    scale.cell_size = 7;
    request_scale(scale);
    DO(LV_DO_SAVE);
    finish_reloads();
    DO(LV_DO_UNDO);
    finish_reloads();
    enable_sea();
    DO(LV_DO_SAVE);
    finish_reloads();
    assert_text_is("{\"terrain\": {\"heightmap\": \"dem.asc\"}, \"version\": 2, \"water_level\": 1}");
}

static void rescaling_keeps_everything_on_its_samples_and_can_be_undone(void **state) {
    static const char text[] =
        "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 2, \"height_range\": [0, 655.35], \"holes\": [[1, 2, 3, 4]]},"
        " \"objects\": [" CRATE(
            "[20.123456789, 10, 16]") "], \"places\": [{\"name\": \"Here\", \"position\": [8, 9]}]}";
    write_text(SCENE, text);
    open_with(SCENE, (lv_open_options){0});
    lv_world_scale scale = s->scale;
    for (int step = 1; step <= 2; step++) { // of one drag
        scale.cell_size = 2 + step;
        scale.white = 655.35 * (1 + 0.5 * step);
        request_scale(scale);
        s->is_dragging_scale = step > 1;
        finish_reloads();
    }
    const lv_contents *shown = lv_world_contents(s->hot_reload.world);
    assert_near_vec3(shown->instances.items->transform.origin, 1e-5, 40.246913, 20, 16 + 15.061728);
    assert_that(lv_world_place(s->hot_reload.world, 0)->position.x == 16 && shown->cutouts.items->bounds.max.y == 8);
    DO(LV_DO_UNDO);
    finish_reloads();
    assert_that(s->scale.cell_size == 2 && !lv_documents_is_unsaved(s));
    DO(LV_DO_REDO, LV_DO_SAVE);
    finish_reloads();
    const lv_scene *scene = saved(SCENE);
    assert_that(scene->places.items->position.y == 18 && scene->holes.items->max.x == 6);
    assert_that(scene->objects.items->position.y == 20 && scene->options.heightmap.cell_size.x == 4);
}

static void a_slider_drag_that_goes_on_after_an_undo_is_a_new_step(void **state) {
    open_crate();
    lv_world_scale scale = s->scale;
    for (int size = 3; size <= 5; size++) {
        scale.cell_size = size;
        request_scale(scale);
        s->is_dragging_scale = size == 5;
        finish_reloads();
        if (size == 4) {
            DO(LV_DO_UNDO);
            finish_reloads();
        }
    }
    assert_false(lv_editor_state_of(s->editor).can_redo);
    DO(LV_DO_UNDO);
    finish_reloads();
    assert_near(s->scale.cell_size, 3, 0);
}

static void a_heightmap_is_rescaled_given_objects_and_saved_as_a_scene(void **state) {
    lv_error err;
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    open_with("land.pgm", (lv_open_options){0});
    char *hut = lv_path_absolute("hut.obj");
    assert_ok(lv_editor_add(s->editor, LV_KIND_BUILDING, hut, &(lv_pick){LV_KIND_TERRAIN, {48, 72}}, &err));
    request_scale((lv_world_scale){
        .is_adjustable = true, .cell_size = 3, .black = -5, .white = 40, .has_water = true, .water_level = 2});
    assert_fails(lv_documents_save_as(s, SCENE, LV_OUTSIDE_FILES_ASK, &err), LV_ERROR_USAGE, "in a moment");
    finish_reloads();
    assert_ok(lv_documents_save_as(s, SCENE, LV_OUTSIDE_FILES_ASK, &err));
    finish_reloads();
    assert_that(!lv_documents_is_unsaved(s) && s->scale.has_water && s->scale.cell_size == 3);
    assert_ok(lv_editor_add(s->editor, LV_KIND_OBJECT, hut, &(lv_pick){LV_KIND_TERRAIN, {20, 20}}, &err));
    DO(LV_DO_SAVE);
    const lv_scene_objects objects = saved(SCENE)->objects;
    assert_that(objects.count == 2 && objects.items->position.x == 6);
    assert_that(strcmp(objects.items[0].model, "hut.obj") == 0 && strcmp(objects.items[1].model, "hut.obj") == 0);
    free(hut);
}

static void a_link_to_a_scene_is_read_and_saved_in_the_real_folder(void **state) {
    write_text(SCENE, WITH(CRATE("[64, 64]")));
    make_folder("other");
    assert_that(symlink("../" SCENE, "other/link.json") == 0);
    open_with("other/link.json", (lv_open_options){0});
    DO(LV_DO_ROTATE_RIGHT, LV_DO_SAVE);
    assert_that(lv_path_is_link("other/link.json") && saved(SCENE)->objects.items->heading == 15);
}

static void saving_as_asks_before_it_copies_from_another_folder(void **state) {
    lv_error err;
    make_folder("sent");
    make_folder("out");
    write_text("sent/scene.json", "{\"terrain\": {\"heightmap\": \"../land.pgm\"}}");
    for (lv_outside_files answer = LV_OUTSIDE_FILES_REFERENCE; answer >= LV_OUTSIDE_FILES_COPY; answer--) {
        open_with("sent/scene.json", (lv_open_options){0});
        assert_fails(lv_documents_save_as(s, "out/t.json", LV_OUTSIDE_FILES_ASK, &err), LV_ERROR_USAGE, "/land.pgm");
        assert_that(s->dialog == LV_OUTSIDE_FILES_DIALOG && count_files("out") == (answer == LV_OUTSIDE_FILES_COPY));
        assert_ok(lv_documents_save_as(s, s->pending_save_path, answer, &err));
        assert_int_equal(lv_path_exists("out/t_files/land.pgm"), answer == LV_OUTSIDE_FILES_COPY);
        if (answer != LV_OUTSIDE_FILES_COPY)
            close_session(NULL);
    }
}

static void neither_a_gl_error_nor_esc_ends_the_session(void **state) {
    open_crate();
    DO(LV_DO_ROTATE_RIGHT);
    warned = (warnings){0};
    for (int frame = 0; frame < 2; frame++) {
        glEnable(0);
        lv_frame_draw(s);
        lv_action_escape(s);
    }
    assert_that(warned.count == 1 && !s->should_quit && !s->dialog && lv_documents_is_unsaved(s));
    assert_contains(warned.text, "GL error");
}

// Returns true if a label in the camera's view starts with this text.
static bool has_label(const char *text) {
    lv_error err;
    const lv_view view = lv_view_of(&s->flight.camera, 640, 480);
    const lv_draw_list *list = lv_frame_build(s->render.frame_builder, &view, &s->frame, &err);
    assert_ok(list && lv_labels_of_frame(&s->player.collision, list, &s->frame, &s->labels));
    bool is_there = false;
    for (size_t i = 0; i < s->labels.count; i++)
        is_there |= !strncmp(s->labels.items[i].text, text, strlen(text));
    return is_there;
}

static void dropped_content_and_its_groups_outlast_a_reload(void **state) {
    open_with(FAIR, (lv_open_options){0});
    s->flight.camera = lv_camera_look_at((lv_vec3){32587, 34636, 61}, (lv_vec3){32587, 34644, 60}, LV_DEFAULT_FOV);
    assert_that(lv_additions_offer(s, FAIR "/content", true));
    finish_reloads();
    assert_that(has_label("Orrin") && !has_label("Troupe"));
    lv_spawns_toggle_group(s, LV_SPAWNS_CREATURES);
    lv_spawns_toggle_group(s, LV_SPAWNS_HIDDEN);
    assert_that(!has_label("Orrin") && has_label("Troupe"));
    write_text("mine.sql", "UPDATE weenie_properties_string SET value = 'Caller' WHERE object_Id = 61027;");
    assert_that(lv_additions_offer(s, "mine.sql", true));
    finish_reloads();
    assert_that(!has_label("Orrin") && has_label("Caller"));
    DO(LV_DO_SHOW_SPAWNS);
    assert_false(has_label(""));
}

static void a_label_is_hidden_with_its_spawn(void **state) {
    open_with(FAIR, (lv_open_options){.content = FAIR "/content"});
    const lv_vec3 door = {32558, 34590.35, 60};
    s->flight.camera = lv_camera_look_at((lv_vec3){32558, 34598, 61}, door, LV_DEFAULT_FOV);
    assert_that(has_label("Green Door") && !has_label("Carved Pumpkin"));
    s->flight.camera =
        lv_camera_look_at((lv_vec3){32558, 34588, 60.7}, (lv_vec3){32560.4, 34583.1, 60}, LV_DEFAULT_FOV);
    assert_true(has_label("Carved Pumpkin"));
}

static void content_is_refused_in_a_world_that_is_not_of_dat_files(void **state) {
    open_crate();
    assert_that(lv_additions_offer(s, FAIR "/content", true));
    finish_reloads();
    assert_contains(lv_session_error_text(s), "open its dat files first");
}

static void a_dropped_map_brings_labels_and_is_reloaded_and_saved(void **state) {
    open_crate();
    write_map("town.geojson", POINT("'place': 'village', 'name': 'Thorpe'", "100,100"));
    assert_that(lv_additions_offer(s, "town.geojson", true));
    finish_reloads();
    s->flight.camera = lv_camera_look_at((lv_vec3){20, 20, 90}, (lv_vec3){100, 100, 20}, LV_DEFAULT_FOV);
    assert_that(has_label("Thorpe"));
    write_map("town.geojson", POINT("'place': 'village', 'name': 'Great Thorpe'", "100,100"));
    finish_reloads();
    assert_that(has_label("Great Thorpe"));
    lv_error err;
    assert_ok(lv_documents_save_as(s, "t.json", LV_OUTSIDE_FILES_ASK, &err));
    assert_int_equal(saved("t.json")->features.count, 1);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, close_session)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(our_own_save_triggers_no_reload),
        CASE(an_undo_during_a_reload_is_kept),
        CASE(a_copy_saved_during_a_reload_is_not_doubled),
        CASE(rotations_between_two_reloads_add_up),
        CASE(edits_after_save_as_go_to_the_new_scene),
        CASE(another_world_does_not_replace_one_that_was_changed_meanwhile),
        CASE(a_crate_that_replaces_a_dragged_one_is_a_new_object),
        CASE(a_copy_from_another_window_is_a_new_object),
        CASE(a_redo_restores_another_programs_changes_to_the_object),
        CASE(a_saved_scale_follows_later_changes_to_the_file),
        CASE(a_command_line_option_is_not_saved),
        CASE(a_grid_keeps_its_own_cell_size),
        CASE(rescaling_keeps_everything_on_its_samples_and_can_be_undone),
        CASE(a_slider_drag_that_goes_on_after_an_undo_is_a_new_step),
        CASE(a_heightmap_is_rescaled_given_objects_and_saved_as_a_scene),
        CASE(a_link_to_a_scene_is_read_and_saved_in_the_real_folder),
        CASE(saving_as_asks_before_it_copies_from_another_folder),
        CASE(neither_a_gl_error_nor_esc_ends_the_session),
        CASE(dropped_content_and_its_groups_outlast_a_reload),
        CASE(a_label_is_hidden_with_its_spawn),
        CASE(content_is_refused_in_a_world_that_is_not_of_dat_files),
        CASE(a_dropped_map_brings_labels_and_is_reloaded_and_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
