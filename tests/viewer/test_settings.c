// Keys, settings, bookmarks and the warning log.
#include "core/text.h"
#include "support/check.h"
#include "viewer/settings/bookmarks.h"
#include "viewer/settings/config_file.h"
#include "viewer/settings/settings.h"
#include "viewer/warning_log.h"

static lv_action pressed(const lv_keys *keys, SDL_Scancode scancode, SDL_Keycode letter, Uint16 held) {
    return lv_keys_action(keys, (SDL_Keysym){scancode, letter, held});
}

static void every_action_has_a_key_of_its_own(void **state) {
    lv_keys keys = lv_keys_default();
    for (lv_action action = 0; action < LV_ACTION_COUNT; action++) {
        assert_string_equal(lv_chord_format(keys.chords[action]).text, lv_action_get_info(action)->default_chord);
        assert_int_equal(lv_keys_bind(&keys, action, keys.chords[action]), LV_NO_ACTION);
    }
}

static void keys_are_bound_by_position_or_by_letter(void **state) {
    const lv_keys keys = lv_keys_default();
    assert_int_equal(pressed(&keys, SDL_SCANCODE_S, SDLK_s, KMOD_LSHIFT), LV_DO_BACK);
    assert_int_equal(pressed(&keys, SDL_SCANCODE_S, SDLK_s, KMOD_RCTRL | KMOD_CAPS), LV_DO_SAVE);
    assert_int_equal(pressed(&keys, SDL_SCANCODE_S, SDLK_s, KMOD_LGUI | KMOD_LSHIFT), LV_DO_SAVE_AS);
    assert_int_equal(pressed(&keys, SDL_SCANCODE_Z, SDLK_z, KMOD_LCTRL | KMOD_LSHIFT), LV_DO_REDO);
    // A French keyboard has Z in the place of W.
    assert_int_equal(pressed(&keys, SDL_SCANCODE_W, SDLK_z, 0), LV_DO_FORWARD);
    assert_int_equal(pressed(&keys, SDL_SCANCODE_W, SDLK_z, KMOD_LCTRL), LV_DO_UNDO);
    const SDL_Keysym french_z = {SDL_SCANCODE_W, SDLK_z};
    assert_string_equal(lv_chord_format(lv_chord_for(LV_DO_MAP, french_z)).text, "Z");
    assert_string_equal(lv_chord_format(lv_chord_for(LV_DO_UP, french_z)).text, "W");
}

static lv_user_settings load_settings(const char *path, warnings *warned) {
    lv_user_settings settings;
    lv_user_settings_load(&settings, lv_text_copy(path), log_to(warned));
    return settings;
}

static void assert_file_has(const char *path, const char *part) {
    const lv_bytes text = read_file(path);
    assert_contains(text.items, part);
    free(text.items);
}

// As version 1 writes them, saved again by Notepad, and with what a later release might add.
static void version_1_settings_load_and_keep_unknown_keys(void **state) {
    write_text("1.json", "\xEF\xBB\xBF{\"version\": 1, \"sidebar\": false, \"zoom\": 1.5, \"quality\": \"High\",\r\n"
                         "\"keys\": {\"map\": \"ctrl+alt+w\", \"throw\": \"\", \"jump\": \"F\", \"dance\": \"J\"},\r\n"
                         "\"recent\": [\"/a.png\", \"/b.png\"], \"theme\": {\"dark\": true},}");
    warnings warned = {0};
    lv_error err;
    lv_user_settings settings = load_settings("1.json", &warned);
    assert_that(!warned.count && !settings.has_sidebar && settings.zoom == 1.5 && settings.recent.count == 2);
    assert_string_equal(settings.quality->name, "high");
    assert_int_equal(pressed(&settings.keys, SDL_SCANCODE_W, SDLK_w, KMOD_LCTRL | KMOD_LALT), LV_DO_MAP);
    assert_int_equal(pressed(&settings.keys, SDL_SCANCODE_B, SDLK_b, 0), LV_NO_ACTION);
    assert_that(settings.keys.chords[LV_DO_JUMP].key == SDL_SCANCODE_F && !settings.keys.chords[LV_DO_WALK].key);
    assert_ok(lv_user_settings_save(&settings, LV_USER_KEYS, &err));
    assert_file_has("1.json", "\"dance\": \"J\"");
    assert_file_has("1.json", "\"dark\": true");
    lv_user_settings_free(&settings);
}

static void files_from_the_first_release_load(void **state) {
    warnings warned = {0};
    lv_user_settings settings = load_settings(LV_TEST_DATA "/released/config/settings.json", &warned);
    assert_that(settings.zoom == 1.125 && !settings.has_sidebar && settings.recent.count == 1);
    assert_string_equal(settings.recent.items[0], "/maps/hills.png");
    assert_string_equal(lv_chord_format(settings.keys.chords[LV_DO_GO_TO]).text, "Ctrl+L");
    assert_int_equal(warned.count, 0);
    lv_user_settings_free(&settings);
    lv_bookmarks bookmarks = {0};
    lv_bookmarks_load(&bookmarks, NULL, lv_text_copy(LV_TEST_DATA "/released/config/bookmarks.json"),
                      lv_text_copy("demo"), log_to(&warned));
    const lv_bookmark *harbour = lv_bookmarks_find(&bookmarks, "Harbour view");
    assert_that(!warned.count && bookmarks.list.count == 2 && harbour && harbour->heading == 130 &&
                harbour->pitch == -15);
    assert_near_vec3(harbour->eye, 1e-6, 585.517272, 1805.173971, 29.371009);
    lv_bookmarks_free(&bookmarks);
}

static void two_windows_keep_each_others_settings(void **state) {
    warnings warned = {0};
    lv_error err;
    lv_user_settings one = load_settings("new/folder/s.json", &warned), other = load_settings(one.path, &warned);
    one.zoom = 2;
    assert_ok(lv_user_settings_save(&one, LV_USER_ZOOM, &err));
    for (int i = 0; i < 20; i++)
        assert_ok(lv_user_settings_remember(i % 2 ? &one : &other, (char[]){(char)('a' + i % 14), 0}, &err));
    assert_ok(lv_user_settings_remember(&other, "c", &err));
    lv_user_settings next = load_settings(one.path, &warned);
    char order[LV_MAX_RECENT + 1] = "";
    for (size_t i = 0; i < next.recent.count; i++)
        lv_text_append(order, sizeof order, next.recent.items[i]);
    assert_string_equal(order, "cfedbanmlkji");
    assert_that(next.zoom == 2 && !warned.count);
    lv_user_settings_free(&one);
    lv_user_settings_free(&other);
    lv_user_settings_free(&next);
}

static void bad_settings_give_a_warning_and_are_left_alone(void **state) {
    static const struct {
        const char *text, *warning;
        bool is_read_only;
    } cases[] = {{"{\"zoom\": 2,\n \"keys\"", "bad.json: line 2", true},
                 {"{\"version\": 2, \"zoom\": 2}", "is of version 2", true},
                 {"[]", "is not a JSON object", true},
                 {"{\"zoom\": 90}", "zoom: is ignored; it must be a number from 0.5 to 4"},
                 {"{\"keys\": {\"map\": \"Ctrl+Banana\"}}", "keys.map: is ignored"}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        warnings warned = {0};
        write_text("bad.json", cases[i].text);
        lv_user_settings settings = load_settings("bad.json", &warned);
        assert_contains(warned.text, cases[i].warning);
        assert_that(settings.zoom == 1 && settings.keys.chords[LV_DO_MAP].key == SDL_SCANCODE_M);
        assert_that(lv_user_settings_save(&settings, LV_USER_SIDEBAR, &(lv_error){0}) != cases[i].is_read_only);
        assert_file_has("bad.json", cases[i].is_read_only ? cases[i].text : "\"sidebar\": true");
        lv_user_settings_free(&settings);
    }
}

static void bookmarks_belong_to_their_world(void **state) {
    write_text("b.json", "{\"version\": 1, \"bookmarks\": [\n"
                         "{\"world\": \"/vale\", \"name\": \"Cellar\", \"eye\": [1.5, 2, 3], \"heading\": 90.0,"
                         " \"pitch\": -10.0, \"room\": \"0xA9B40101\", \"note\": \"damp\"},\n"
                         "{\"world\": \"/vale\", \"name\": \"Nowhere\", \"eye\": [1, 2]},\n"
                         "{\"world\": \"demo\", \"name\": \"Cellar\", \"eye\": [0, 0, 0]}]}");
    warnings warned = {0};
    lv_error err;
    lv_bookmarks vale = {0}, demo = {0};
    const lv_log log = log_to(&warned);
    lv_bookmarks_load(&vale, NULL, lv_text_copy("b.json"), lv_text_copy("/vale"), log);
    lv_bookmarks_load(&demo, NULL, lv_text_copy("b.json"), lv_text_copy("demo"), log);
    assert_contains(warned.text, "b.json: bookmarks[1]: is ignored");
    assert_that(warned.count == 1 && vale.list.count == 1 && demo.list.count == 1);
    const lv_bookmark cellar = vale.list.items[0];
    assert_that(cellar.eye.x == 1.5 && cellar.heading == 90 && cellar.pitch == -10 && cellar.room == 0xA9B40101);

    assert_ok(lv_bookmarks_add(&vale, NULL, &cellar, &err) && lv_bookmarks_remove(&demo, NULL, "Cellar", &err));
    assert_ok(lv_bookmarks_add(&vale, NULL, &(lv_bookmark){"\"東京\" %s", {48000.123456, 0, 0}}, &err));
    assert_that(vale.list.count == 3 && !demo.list.count && lv_bookmarks_find(&vale, "cellar 2")->room == cellar.room);
    assert_near(lv_bookmarks_find(&vale, "\"東京\" %s")->eye.x, 48000.123456, 1e-9);
    assert_file_has("b.json", "\"note\": \"damp\"");
    assert_file_has("b.json", "Nowhere");
    lv_bookmarks_free(&vale);
    lv_bookmarks_free(&demo);
}

#ifndef _WIN32 // os/path tests the Windows folders

#ifdef __APPLE__
#define CONFIG_IN_HOME "Library/Application Support"
#else
#define CONFIG_IN_HOME ".config"
#endif

static void the_folder_follows_xdg(void **state) {
    const char *const default_path = "/home/ada/" CONFIG_IN_HOME "/landview/a.json";
    const char *const cases[][2] = {
        {"/x", "/x/landview/a.json"}, {"relative", default_path}, {"", default_path}, {NULL, default_path}};
    setenv("HOME", "/home/ada", 1);
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        assert_int_equal(cases[i][0] ? setenv("XDG_CONFIG_HOME", cases[i][0], 1) : unsetenv("XDG_CONFIG_HOME"), 0);
        char *path = lv_config_path("a.json");
        assert_string_equal(path, cases[i][1]);
        free(path);
    }
}

#endif

static void the_warning_log_forwards_every_warning_and_keeps_the_latest(void **state) {
    warnings warned = {0};
    lv_warning_log warning_log;
    lv_error err;
    assert_ok(lv_warning_log_open(&warning_log, log_to(&warned), &err));
    for (int i = 0; i < 2 * (LV_WARNING_LOG_LINES + 5); i++)
        lv_warn(lv_warning_log_log(&warning_log), "%d", i / 2);
    assert_that(warned.count == 2 * (LV_WARNING_LOG_LINES + 5) &&
                lv_warning_log_count(&warning_log) == LV_WARNING_LOG_LINES + 5);
    assert_that(warning_log.lines.count == LV_WARNING_LOG_LINES && strcmp(warning_log.lines.items[0], "5") == 0);
    lv_warning_log_close(&warning_log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_action_has_a_key_of_its_own),
        cmocka_unit_test(keys_are_bound_by_position_or_by_letter),
        cmocka_unit_test(version_1_settings_load_and_keep_unknown_keys),
        cmocka_unit_test(files_from_the_first_release_load),
        cmocka_unit_test(two_windows_keep_each_others_settings),
        cmocka_unit_test(bad_settings_give_a_warning_and_are_left_alone),
        cmocka_unit_test(bookmarks_belong_to_their_world),
#ifndef _WIN32
        cmocka_unit_test(the_folder_follows_xdg),
#endif
        cmocka_unit_test(the_warning_log_forwards_every_warning_and_keeps_the_latest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
