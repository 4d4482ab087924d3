// The sidebar's controls and the dialogs, used by clicks and keys.
#include <sys/stat.h>

#include "support/map_files.h"
#include "viewer/additions.h"
#include "viewer/documents.h"
#include "viewer/panel_driver.h"
#include "viewer/thumbnail.h"

#define SCENE "s.json"
#define LAND "\"heightmap\": \"land.pgm\", \"cell_size\": 8"
#define CRATE "\"objects\": [{\"model\": \"builtin:crate\", \"position\": [64, 64]}]"

static double slope(int gx, int gy) {
    return 1 + 0.1 * (gx + gy);
}

static int set_up(void **state) {
    char *config = lv_path_absolute("config");
    setenv("XDG_CONFIG_HOME", config, 1);
    free(config);
    remove("t.json");
    mkdir("art", 0777);
    write_terrain("land.pgm", 65, 65, slope);
    write_text("art/red.ppm", "P3 2 2 255 255 0 0 255 0 0 255 0 0 255 0 0");
    write_text("bad.png", "no image");
    write_text("notes.md", "no world");
    write_map("town.geojson", POINT("'place': 'village', 'name': 'Thorpe'", "100,100"));
    write_map("farm.geojson", POINT("'place': 'hamlet', 'name': 'Farm'", "300,300"));
    write_text(SCENE, "{\"version\": 2, \"terrain\": {" LAND "}, " CRATE "}");
    return 0;
}

static void assert_scene_has(const char *part, bool is_wanted) {
    lv_bytes text = read_file(SCENE);
    if ((strstr(text.items, part) != NULL) != is_wanted)
        fail_msg("%s %s %s", text.items, is_wanted ? "lacks" : "has", part);
    free(text.items);
}

static void save(void) {
    DO(LV_DO_SAVE);
    finish_reloads();
    assert_that(!lv_documents_is_unsaved(s) && !lv_session_error_text(s));
}

static void undo(void) {
    DO(LV_DO_UNDO);
    finish_reloads();
}

static const lv_scene *scene(void) {
    return lv_scene_of(s->hot_reload.world);
}

static const lv_terrain *terrain(void) {
    return lv_world_terrain(s->hot_reload.world);
}

static void rotate_crate(void) {
    select_instance(0);
    DO(LV_DO_ROTATE_RIGHT);
    lv_editor_select(s->editor, NULL);
}

// ---- The terrain's settings

static void black_white_and_diagonals_are_set_saved_and_undone(void **state) {
    open_panels(SCENE, (lv_open_options){0});
    click("Heightmap");
    set_field("Black", "500"); // above white, for now
    set_field("White", "1155.35");
    finish_reloads();
    assert_near(lv_world_terrain_height_or(s->hot_reload.world, (lv_vec2){0, 0}, NAN), 501, 1e-6);
    choose_item("Diagonals", "se-nw");
    save();
    assert_scene_has("\"height_range\": [500, 1155.35]", true);
    assert_scene_has("\"diagonals\": \"se-nw\"", true);
    undo();
    assert_that(s->scale.diagonals == LV_DIAGONALS_GAME && s->scale.black == 500);
    save();
    assert_scene_has("diagonals", false);
}

static void real_heights_have_an_exaggeration_instead(void **state) {
    write_text("dem.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 2\n3 4\n");
    open_panels("dem.asc", (lv_open_options){0});
    assert_null(find_text("White"));
    set_field("Exaggeration", "2");
    set_field("Offset", "-1");
    finish_reloads();
    lay_out();
    assert_non_null(find_text("1.00 to 7.00 m"));
}

static void a_drape_is_chosen_saved_removed_and_restored(void **state) {
    open_panels(SCENE, (lv_open_options){0});
    rotate_crate();
    click("Drape");
    click("Choose an image…");
    assert_that(find_text("bad.png") && !find_text(SCENE) && !find_text("town.geojson"));
    click("art/");
    click("red.ppm");
    save();
    assert_that(terrain()->drape && terrain()->drape->overview.pixels->r == 255);
    assert_scene_has("\"texture\": \"art/red.ppm\"", true);
    assert_scene_has("\"heading\": 15", true);
    click("Remove");
    save();
    assert_null(terrain()->drape);
    assert_scene_has("texture", false);
    undo();
    assert_that(terrain()->drape && lv_documents_is_unsaved(s));
}

static void removing_the_drape_of_an_option_can_be_undone(void **state) {
    open_panels("land.pgm", (lv_open_options){.texture = "art/red.ppm"});
    lv_additions_set_drape(s, NULL);
    finish_reloads();
    assert_null(terrain()->drape);
    undo();
    assert_that(terrain()->drape && !lv_documents_is_unsaved(s));
}

static void a_bad_file_leaves_the_world_and_the_history_as_they_were(void **state) {
    open_panels(SCENE, (lv_open_options){.texture = "art/red.ppm"});
    write_text("bad.geojson", "{\"type\": \"FeatureCollection\", ");
    rotate_crate();
    lv_additions_set_drape(s, "bad.png");
    finish_reloads();
    assert_contains(lv_session_error_text(s), "bad.png");
    lv_additions_add_map(s, "bad.geojson");
    finish_reloads();
    assert_contains(lv_session_error_text(s), "bad.geojson");
    assert_that(!terrain()->drape->fault && !scene()->features.count && scene()->objects.items->heading == 15);
    undo();
    assert_that(scene()->objects.items->heading == 0 && !lv_documents_is_unsaved(s));
}

static void map_files_are_added_removed_and_restored_with_their_settings(void **state) {
    write_text(SCENE, "{\"terrain\": {" LAND "}, \"features\": [{\"file\": \"town.geojson\", \"credit\": \"Ada\"}]}");
    open_panels(SCENE, (lv_open_options){0});
    click("Map features");
    click("Add a map file…");
    assert_that(!find_text("land.pgm") && !find_text(SCENE));
    click("farm.geojson");
    save();
    assert_int_equal(lv_world_place_count(s->hot_reload.world), 2);
    assert_scene_has("[{\"file\": \"town.geojson\", \"credit\": \"Ada\"}, \"farm.geojson\"]", true);
    click("Remove"); // the last
    finish_reloads();
    assert_int_equal(scene()->features.count, 1);
    undo();
    lv_additions_remove_map(s, "town.geojson");
    lv_additions_add_map(s, "farm.geojson"); // which it has already
    save();
    assert_scene_has("town", false);
    assert_string_equal(lv_world_place(s->hot_reload.world, 0)->name, "Farm");
    undo();
    save();
    assert_scene_has("{ \"file\": \"town.geojson\", \"credit\": \"Ada\" },", true);
    assert_scene_has("\"farm.geojson\"]", true);
}

static void a_map_dropped_with_another_world_is_not_saved_into_this_one(void **state) {
    open_panels(SCENE, (lv_open_options){0});
    rotate_crate();
    lv_additions_offer(s, "town.geojson", true);
    lv_documents_request_close(s, "land.pgm");
    click("Save (Enter)");
    finish_reloads();
    assert_that(!scene()->path && scene()->features.count == 1);
    assert_scene_has("\"heading\": 15", true);
    assert_scene_has("town", false);
}

static void populating_is_saved_and_turned_off_again(void **state) {
    open_panels(SCENE, (lv_open_options){0});
    rotate_crate();
    click("Populate");
    click("Generate villages, roads and woods");
    set_field("Seed", "7");
    set_field("Villages", "1");
    save();
    assert_that(lv_world_place_count(s->hot_reload.world) == 1 && scene()->objects.items->heading == 15);
    assert_scene_has("\"populate\": 7, \"villages\": 1", true);
    lay_out();
    assert_true(shows_part("It has 1 village."));
    click("Generate villages, roads and woods");
    save();
    assert_int_equal(lv_world_place_count(s->hot_reload.world), 0);
    assert_scene_has("villages", false);
    assert_scene_has("populate", false);
}

static void villages_are_saved_with_the_populate_of_an_option(void **state) {
    open_panels(SCENE, (lv_open_options){.populate = true, .populate_seed = 3});
    click("Populate");
    set_field("Villages", "2");
    save();
    assert_scene_has("\"populate\": 3, \"villages\": 2", true);
}

// ---- Choosing files and models

static void the_open_dialog_lists_only_what_it_can_open(void **state) {
    open_panels(SCENE, (lv_open_options){0});
    DO(LV_DO_OPEN);
    lay_out();
    assert_that(find_text("land.pgm") && find_text(SCENE) && find_text("town.geojson") && !find_text("notes.md"));
    click("Show all files");
    assert_non_null(find_text("notes.md"));
}

static void wait_for_previews(void) {
    for (lay_out(); find_text("Loading…") || shows_part("Reading "); lay_out())
        SDL_Delay(1);
}

static void pick(const char *caption) {
    DO(LV_DO_CHOOSE_MODEL);
    click(caption);
    wait_for_previews();
}

static void the_picker_lists_only_models_and_places_them_by_size(void **state) {
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {5, 4, 3}});
    write_box("stool.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    write_text("broken.glb", "no model");
    open_panels(SCENE, (lv_open_options){0});
    click("Add");
    click("A model file…");
    wait_for_previews();
    assert_that(find_text("art/") && shows_part("5 x 3 x 4 m, 12 triangles") && find_text("Cannot be read"));
    assert_that(!find_text("land.pgm") && !find_text(SCENE));
    click("broken.glb");
    assert_contains(panels.error.message, "broken.glb");
    assert_false(s->is_placing);
    type_text("HU");
    assert_null(find_text("stool.obj"));
    press(SDLK_RETURN, 0);
    assert_that(s->is_placing && !s->dialog && s->model_kind == LV_KIND_BUILDING &&
                lv_path_same_file(s->model, "hut.obj"));
    pick("stool.obj");
    assert_that(s->model_kind == LV_KIND_OBJECT && lv_path_same_file(s->model, "stool.obj"));
    DO(LV_DO_CHOOSE_MODEL);
    click("As a building");
    click("stool.obj");
    assert_that(!s->dialog && s->model_kind == LV_KIND_BUILDING);

    write_box("broken.glb.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    write_box("stool.obj", (lv_aabb){{0, 0, 0}, {10, 10, 10}});
    pick("Files");
    assert_that(find_text("broken.glb.obj") && shows_part("10 x 10 x 10 m"));
}

static void the_picker_has_the_built_in_models_and_the_scenes(void **state) {
    write_text(SCENE, "{\"terrain\": {\"dat\": \"" VALE "\"}, \"objects\": ["
                      "{\"model\": \"0x01000134\", \"position\": [32558, 34500]},"
                      "{\"model\": \"0x01000134\", \"position\": [32558, 34520]}]}");
    open_panels(SCENE, (lv_open_options){0});
    pick("barn");
    assert_that(strcmp(s->model, "builtin:barn") == 0 && s->model_kind == LV_KIND_BUILDING);
    pick("In this scene");
    assert_that(panels.picker.of_scene.count == 1 && shows_part(" triangles") && !find_text("Cannot be read"));
    click("0x01000134");
    assert_that(strcmp(s->model, "0x01000134") == 0 && s->model_kind == LV_KIND_OBJECT);
}

static void only_the_models_in_view_are_read(void **state) {
    mkdir("kit", 0777);
    for (int i = 0; i < 300; i++) {
        char path[32];
        snprintf(path, sizeof path, "kit/%03d.obj", i);
        write_box(path, (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    }
    open_panels(SCENE, (lv_open_options){0});
    DO(LV_DO_CHOOSE_MODEL);
    enter("kit");
    wait_for_previews();
    assert_in_range(panels.picker.previews.cache.items[0].count, 12, 60);
}

static void a_thumbnail_shows_the_nearest_surface_of_the_front(void **state) {
    lv_error err;
    lv_model model = {0};
    for (int i = 0; i < 3; i++) { // the green wall is the northernmost
        const double y = i == 1 ? 0.1 : -0.1 * i;
        const lv_rgba colour = i == 1 ? (lv_rgba){0, 255, 0, 255} : (lv_rgba){255, 0, 0, 255};
        const lv_vec3 points[] = {{1, y, 0}, {-1, y, 0}, {-1, y, 2}, {1, y, 2}};
        lv_vertex corners[4];
        for (int k = 0; k < 4; k++)
            corners[k] = lv_vertex_make(points[k], (lv_vec3){0, 1, 0}, (lv_vec2){0}, colour);
        lv_model_add_polygon(&model, &(lv_material){0}, corners, 4);
    }
    open_panels(SCENE, (lv_open_options){0});
    lv_image front = {0}, back = {0};
    assert_ok(lv_thumbnail_draw(lv_world_assets(s->hot_reload.world), &model, 0, &front, &err) &&
              lv_thumbnail_draw(lv_world_assets(s->hot_reload.world), &model, 180, &back, &err));
    const lv_rgba middle = *lv_image_at(&front, LV_THUMBNAIL_SIDE / 2, LV_THUMBNAIL_SIDE / 2);
    assert_that(middle.g > 200 && middle.r == 0 && middle.a == 255 && front.pixels->a == 0);
    assert_that(lv_image_coverage(&front, 0.5) > 0.4 && lv_image_coverage(&back, 0.5) == 0);
    lv_image_free(&front);
    lv_image_free(&back);
    lv_model_free(&model);
}

// ---- Exporting

static void finish_export(void) {
    while (s->world_export.task.is_running) {
        SDL_Delay(1);
        lv_reload_step(s);
    }
    lay_out();
}

static void an_export_for_an_engine_has_the_unsaved_edits_and_shows_the_numbers(void **state) {
    lv_error err;
    remove("s-export.raw");
    open_panels(SCENE, (lv_open_options){0});
    click("Heightmap");
    set_field("Cell size", "4");
    finish_reloads();
    DO(LV_DO_EXPORT); // with nothing selected
    choose_item("For engine", "Unity");
    click("Use its diagonals");
    click("Export");
    assert_contains(panels.error.message, "in a moment");
    finish_reloads();
    click("Export");
    finish_export();
    assert_that(find_text("Resolution") && find_text("65") && !shows_part("differs by"));
    click("Copy all");
    char *copied = SDL_GetClipboardText();
    assert_contains(copied, "Terrain Size");
    SDL_free(copied);
    lv_world *exported = lv_world_open("s-export.raw", &(lv_open_options){0}, &err);
    assert_ok(exported);
    assert_that(lv_world_grid(exported)->cell.x == 4 && lv_world_grid(exported)->diagonals == LV_DIAGONALS_SW_NE);
    assert_true(lv_documents_is_unsaved(s));
    lv_world_close(exported);
}

static void a_region_is_resampled_and_replaces_a_file_only_when_asked_twice(void **state) {
    lv_error err;
    write_text("part.png", "older");
    open_panels(SCENE, (lv_open_options){0});
    DO(LV_DO_EXPORT_WORLD);
    type_text("part.png");
    assert_non_null(find_text("Heightmap: 16-bit PNG (.png)"));
    click("Only a region");
    set_field("East", "64");
    set_field("North", "32");
    set_field("Samples", "5x3");
    assert_false(panels.error.code);
    click("Export");
    assert_that(!s->world_export.path && shows_part("already exists"));
    click("Export");
    finish_export();
    lv_world *exported = lv_world_open("part.png", &(lv_open_options){0}, &err);
    assert_ok(exported);
    assert_that(lv_world_grid(exported)->cell.x == 16 && lv_world_bounds(exported).max.y == 32);
    lv_world_close(exported);
}

static void an_export_replaces_no_input_and_includes_outside_files_only_if_told_to(void **state) {
    lv_error err;
    write_box("hut.obj", (lv_aabb){{0, 0, 0}, {5, 4, 3}});
    write_terrain("art/land.pgm", 9, 9, slope);
    remove("art/out.glb");
    open_panels("art/land.pgm", (lv_open_options){0});
    char *hut = lv_path_absolute("hut.obj");
    assert_ok(lv_editor_add(s->editor, LV_KIND_OBJECT, hut, &(lv_pick){LV_KIND_TERRAIN, {20, 20}}, &err));
    free(hut);
    DO(LV_DO_EXPORT_WORLD);
    for (int i = 0; i < 2; i++) {
        enter("../hut.obj");
        assert_contains(panels.error.message, "own files");
    }
    enter("out.glb");
    finish_export();
    assert_that(shows_part("from outside the world's folder") && !lv_path_exists("art/out.glb"));
    click("Include these files from other folders");
    click("Export");
    finish_export();
    assert_that(shows_part("Exported ") && lv_path_exists("art/out.glb"));
}

static void an_export_keeps_its_dialog_until_it_has_been_collected(void **state) {
    remove("held.glb");
    open_panels(SCENE, (lv_open_options){0});
    DO(LV_DO_EXPORT_WORLD);
    enter("held");
    lv_action_escape(s);
    lay_out();
    assert_that(lv_session_has_modal_dialog(s) && find_text("Exporting"));
    finish_export();
    assert_that(shows_part("Exported ") && lv_path_exists("held.glb"));
}

// ---- The words of dat worlds

// Returns the first text that has one, or "".
static const char *find_dat_word(void) {
    static const char *const words[] = {"landblock", "landcell", "cell id", "portal", "dungeon", "retail",
                                        "spawn",     "room",     "record",  "weenie", "wcid",    "sql",
                                        "/loc",      "server",   " dat ",   "0x",     "seam"};
    lay_out();
    for (size_t i = 0; i < shown.count; i++) {
        char text[LV_MESSAGE_SIZE + 2];
        snprintf(text, sizeof text, " %s ", shown.items[i].text);
        SDL_strlwr(text);
        for (size_t k = 0; k < LV_COUNT(words) && !strchr(text + 1, '\\') && text[1] != '/'; k++) // not in paths
            if (strstr(text, words[k]))
                return shown.items[i].text;
    }
    return "";
}

static void assert_no_dat_words(void) {
    assert_string_equal(find_dat_word(), "");
}

static void read_selections(void) {
    const lv_instances *instances = &lv_world_contents(s->hot_reload.world)->instances;
    lv_kinds seen = 0;
    for (size_t i = 0; i < instances->count; i++) {
        if (seen & LV_KINDS_OF(instances->items[i].kind))
            continue;
        seen |= LV_KINDS_OF(instances->items[i].kind);
        select_instance(i);
        assert_no_dat_words();
        DO(LV_DO_ALONE);
        assert_no_dat_words();
        DO(LV_DO_ALONE);
    }
    for (int i = 0; i < 2; i++) {
        lv_editor_select(s->editor, &(lv_pick){i ? LV_KIND_TERRAIN : LV_KIND_WATER, {100, 100, 3}, {0, 0, 1}});
        assert_no_dat_words();
    }
    assert_that(seen && find_text("Diagonal"));
    lv_editor_select(s->editor, NULL);
}

static void read_all_panels(void) {
    static const char *const headings[] = {"Statistics", "Audit", "Bookmarks", "Populate", "Map features", "Drape",
                                           "File",       "Edit",  "Add",       "Go",       "View",         "Help"};
    for (size_t i = 0; i < LV_COUNT(headings); i++) {
        const size_t before = shown.count;
        click(headings[i]);
        assert_that(shown.count > before);
        assert_no_dat_words();
        press(SDLK_ESCAPE, 0);
    }
    read_selections();
    for (lv_action action = LV_DO_GO_TO; action < LV_ACTION_COUNT; action++) { // with their dialogs and notices
        if (action == LV_DO_QUIT || action == LV_DO_PANELS || action == LV_DO_SIDEBAR || action == LV_DO_FULL_SCREEN ||
            action == LV_DO_SAVE)
            continue;
        DO(action);
        assert_no_dat_words();
        lv_session_show_dialog(s, LV_NO_DIALOG);
    }
}

static void a_heightmaps_panels_have_no_words_of_dat_worlds(void **state) {
    open_panels("land.pgm", (lv_open_options){.populate = true, .features = "town.geojson"});
    read_all_panels();
}

static void nor_do_the_demos(void **state) {
    open_panels(LV_DEMO, (lv_open_options){0});
    read_all_panels();
}

static void a_dat_world_keeps_them(void **state) {
    open_panels(VALE, (lv_open_options){0});
    assert_that(*find_dat_word() && find_text("Rooms"));
    DO(LV_DO_KEYS);
    lay_out();
    assert_that(find_text("Go through the portal") && find_text("Find a record…") && !find_text("Populate"));
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, close_panels)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(black_white_and_diagonals_are_set_saved_and_undone),
        CASE(real_heights_have_an_exaggeration_instead),
        CASE(a_drape_is_chosen_saved_removed_and_restored),
        CASE(removing_the_drape_of_an_option_can_be_undone),
        CASE(a_bad_file_leaves_the_world_and_the_history_as_they_were),
        CASE(map_files_are_added_removed_and_restored_with_their_settings),
        CASE(a_map_dropped_with_another_world_is_not_saved_into_this_one),
        CASE(populating_is_saved_and_turned_off_again),
        CASE(villages_are_saved_with_the_populate_of_an_option),
        CASE(the_open_dialog_lists_only_what_it_can_open),
        CASE(the_picker_lists_only_models_and_places_them_by_size),
        CASE(the_picker_has_the_built_in_models_and_the_scenes),
        CASE(only_the_models_in_view_are_read),
        CASE(a_thumbnail_shows_the_nearest_surface_of_the_front),
        CASE(an_export_for_an_engine_has_the_unsaved_edits_and_shows_the_numbers),
        CASE(a_region_is_resampled_and_replaces_a_file_only_when_asked_twice),
        CASE(an_export_replaces_no_input_and_includes_outside_files_only_if_told_to),
        CASE(an_export_keeps_its_dialog_until_it_has_been_collected),
        CASE(a_heightmaps_panels_have_no_words_of_dat_worlds),
        CASE(nor_do_the_demos),
        CASE(a_dat_world_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
