#include "os/output.h"
#include "os/path.h"
#include "support/check.h"

static void assert_path(char *path, const char *wanted) {
    assert_string_equal(path, wanted);
    free(path);
}

#ifndef _WIN32

#include <sys/stat.h>
#include <unistd.h>

static void a_path_from_another_system_is_found(void **state) {
    make_folder("My Maps");
    write_text("My Maps/H\u00F6he.PNG", "x");
    write_text("odd\\name", "x");
    if (!lv_path_exists("my maps")) { // skipped on a case-insensitive file system
        assert_path(lv_path_find(".", "my maps\\h\u00F6he.png"), "My Maps/H\u00F6he.PNG");
        assert_path(lv_path_find("My Maps/", "..\\MY MAPS\\absent"), "My Maps/../My Maps/absent");
    }
    assert_path(lv_path_find(".", "odd\\name"), "odd\\name");
    assert_path(lv_path_find("My Maps", "/absent"), "/absent");
}

static void an_absolute_path_has_no_dots(void **state) {
    assert_path(lv_path_absolute("/a/./b//../c.d/"), "/a/c.d");
    assert_path(lv_path_absolute("/a/../.."), "/");
    assert_path(lv_path_absolute("//a"), "/a");
}

static void paths_have_the_systems_own_form(void **state) {
    assert_string_equal(lv_path_name("C:\\a"), "C:\\a");
    assert_path(lv_path_join("a", "C:/b"), "a/C:/b");
    assert_null(lv_path_within("/Maps/", "/maps/a"));
}

static void assert_same_path(char *path, const char *relative) {
    char *wanted = lv_path_absolute(relative);
    assert_path(path, wanted);
    free(wanted);
}

static void dot_dot_after_a_link_resolves_as_the_system_does(void **state) {
    make_folder("project");
    make_folder("project/scenes");
    assert_int_equal(symlink("project/scenes", "shortcut"), 0);
    assert_same_path(lv_path_absolute("shortcut/../maps/land.asc"), "project/maps/land.asc");
    assert_same_path(lv_path_resolve("shortcut/new/a.json"), "project/scenes/new/a.json");
    char *kept = lv_path_absolute("shortcut/a.json");
    assert_contains(kept, "/shortcut/a.json");
    free(kept);
    assert_that(lv_path_is_link("shortcut") && !lv_path_is_link("project"));
}

static void user_folders_follow_xdg(void **state) {
    char *config = lv_path_absolute("config");
    assert_that(!setenv("HOME", "/home/me", 1) && !setenv("XDG_CONFIG_HOME", config, 1) &&
                !unsetenv("XDG_PICTURES_DIR"));
    free(config);
    assert_path(lv_user_folder(LV_FOLDER_PICTURES), "/home/me/Pictures");
    lv_error err;
    struct stat status;
    assert_ok(lv_output_make_private_folders("config/user-dirs.dirs", &err));
    assert_that(stat("config", &status) == 0 && (status.st_mode & 0777) == 0700);
    write_text("config/user-dirs.dirs",
               "XDG_PICTURES_DIR=\"/old\"\nXDG_PICTURES_DIR=\"$HOME/Mina \\\"bilder\\\"\"\n"
               "# XDG_PICTURES_DIR=\"/no\"\nXDG_MUSIC_DIR=\"/music\"\nXDG_PICTURES_DIR=\"no\"");
    assert_path(lv_user_folder(LV_FOLDER_PICTURES), "/home/me/Mina \"bilder\"");
    assert_int_equal(setenv("XDG_PICTURES_DIR", "/named", 1), 0);
    assert_path(lv_user_folder(LV_FOLDER_PICTURES), "/named");
}

#else

static void a_path_from_another_system_is_found(void **state) {
    make_folder("My Maps");
    write_text("My Maps/H\u00F6he.PNG", "x");
    char *found = lv_path_find("My Maps\\", "..\\my maps/h\u00F6he.png");
    assert_true(lv_path_same_file(found, "My Maps/H\u00F6he.PNG"));
    free(found);
}

static void an_absolute_path_has_no_dots(void **state) {
    assert_path(lv_path_absolute("C:\\a\\.\\b//..\\c.d\\"), "C:/a/c.d");
    assert_path(lv_path_absolute("C:/a/../.."), "C:/");
    assert_path(lv_path_absolute("\\\\server\\share\\a\\..\\..\\b"), "//server/share/b");
    assert_path(lv_path_absolute("\\\\?\\C:\\a"), "C:/a");
    assert_path(lv_path_absolute("\\\\?\\UNC\\server\\share\\a"), "//server/share/a");
}

static void paths_have_the_systems_own_form(void **state) {
    const char *const roots[][2] = {{"C:\\", "a"},
                                    {"c:", "a"},
                                    {"\\", "a"},
                                    {"", "ab:c"},
                                    {"\\\\server\\share\\", "a"},
                                    {"\\\\?\\U:\\", "a"},
                                    {"\\\\?\\UNC\\server\\share\\", "a"}};
    for (size_t i = 0; i < LV_COUNT(roots); i++) {
        char *path = lv_path_join(*roots[i][0] ? roots[i][0] : ".", roots[i][1]);
        assert_int_equal(lv_path_root_length(path), strlen(roots[i][0]));
        assert_string_equal(lv_path_name(path), roots[i][1]);
        free(path);
    }
    assert_path(lv_path_join("a", "D:\\b"), "D:\\b");
    assert_path(lv_path_folder("a.b\\c"), "a.b\\");
    assert_string_equal(lv_path_within("C:/Maps/", "c:/maps/A"), "A");

    assert_int_equal(_wputenv(L"APPDATA=D:\\\u00C5sa\\Roaming"), 0);
    assert_path(lv_user_folder(LV_FOLDER_CONFIG), "D:/\u00C5sa/Roaming");
    assert_int_equal(_wputenv(L"APPDATA="), 0);
    char *folder = lv_user_folder(LV_FOLDER_CONFIG);
    assert_true(folder && lv_path_is_folder(folder));
    lv_paths drives = {0};
    assert_true(lv_path_list_drives(&drives) && drives.count && lv_path_root_length(drives.items[0]) == 3);
    lv_paths_free(&drives);
    free(folder);
}

#endif

static void extensions_and_parent_folders_match_whole_components(void **state) {
    assert_that(lv_path_has_extension("a.b/C.TIFF", ".tif .tiff") && !lv_path_has_extension("a.tif/c", ".tif"));
    assert_string_equal(lv_path_within("/a/", "/a/b/c"), "b/c");
    assert_string_equal(lv_path_within("/a/", "/a"), "");
    assert_null(lv_path_within("/a/", "/ab"));
}

static void a_folder_lists_names_in_any_script(void **state) {
    make_folder("\u5730\u56F3");
    write_text("\u5730\u56F3/\U0001F3E0", "house");
    write_text("\u5730\u56F3/\u00EEle", "island");
    lv_paths paths = {0};
    lv_error err;
    assert_ok(lv_folder_list("\u5730\u56F3", &paths, &err));
    assert_int_equal(paths.count, 2);
    assert_string_equal(paths.items[1], "\u5730\u56F3/\U0001F3E0");
    assert_false(lv_path_same_file(paths.items[0], paths.items[1]));
    lv_file *file = lv_file_open(paths.items[0], &err);
    assert_ok(file);
    char end[8] = "";
    assert_int_equal(lv_file_read_at(file, 2, end, 7), 4);
    assert_string_equal(end, "land");
    assert_int_equal(lv_file_read_at(file, (1ULL << 32) + 2, end, 7), 0);
    lv_file_close(file);
    lv_paths_free(&paths);
    assert_fails(lv_folder_list("absent", &paths, &err), LV_ERROR_MISSING, "absent: no such");
    assert_fails(lv_file_open("*.dat", &err), LV_ERROR_MISSING, "*.dat: no such");
    assert_fails(lv_file_open("\u5730\u56F3", &err), LV_ERROR_WRONG_KIND, "is a folder");
}

static void a_key_ignores_letter_case_where_the_file_system_does(void **state) {
    write_text("Case", "first");
    write_text("case", "second");
    assert_int_equal(lv_path_key("Case"), lv_path_key("./Case"));
    assert_int_equal(lv_path_key("Case") == lv_path_key("case"), lv_path_same_file("Case", "case"));
    assert_int_not_equal(lv_path_key("Case"), lv_path_key("Vase"));
#ifdef _WIN32
    write_text("\u00C9t\u00E9", "summer");
    assert_int_equal(lv_path_key("\u00C9T\u00C9"), lv_path_key("\u00E9t\u00E9"));
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_from_another_system_is_found),
        cmocka_unit_test(an_absolute_path_has_no_dots),
        cmocka_unit_test(paths_have_the_systems_own_form),
        cmocka_unit_test(extensions_and_parent_folders_match_whole_components),
        cmocka_unit_test(a_folder_lists_names_in_any_script),
#ifndef _WIN32
        cmocka_unit_test(dot_dot_after_a_link_resolves_as_the_system_does),
        cmocka_unit_test(user_folders_follow_xdg),
#endif
        cmocka_unit_test(a_key_ignores_letter_case_where_the_file_system_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
