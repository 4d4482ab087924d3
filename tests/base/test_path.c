#include "base/encoding.h"
#include "support/check.h"

static void assert_path(char *path, const char *wanted) {
    assert_string_equal(path, wanted);
    free(path);
}

static void a_path_from_another_system_is_found(void **state) {
    make_folder("My Maps");
    write_text("My Maps/H\u00F6he.PNG", "x");
    write_text("odd\\name", "x");
    assert_path(lv_path_find(".", "my maps\\h\u00F6he.png"), "My Maps/H\u00F6he.PNG");
    assert_path(lv_path_find("My Maps/", "..\\MY MAPS\\absent"), "My Maps/../My Maps/absent");
    assert_path(lv_path_find(".", "odd\\name"), "odd\\name");
    assert_path(lv_path_find("My Maps", "/absent"), "/absent");
}

static void an_absolute_path_has_no_dots(void **state) {
    assert_path(lv_path_absolute("/a/./b//../c.d/"), "/a/c.d");
    assert_path(lv_path_absolute("/a/../.."), "/");
    assert_that(lv_path_has_extension("a.b/C.TIFF", ".tif .tiff") && !lv_path_has_extension("a.tif/c", ".tif"));
}

static void assert_becomes(const char *bytes, size_t size, const char *wanted) {
    write_file("text", bytes, size);
    lv_bytes text = read_file("text");
    lv_error err;
    assert_ok(lv_encoding_normalise(&text, &err));
    assert_string_equal(text.items, wanted);
    free(text.items);
}

static void text_in_any_encoding_becomes_utf8(void **state) {
    assert_becomes("\xFF\xFE\xEE\x00\x3C\xD8\xE0\xDF\r\0\n\0", 12, "\u00EE\U0001F3E0\n");
    assert_becomes("\0a\0b\0\r", 6, "ab\n");
    assert_becomes("\xEEle \x80 \xC3\xAE\x1A", 9, "\u00EEle \u20AC \u00EE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_from_another_system_is_found),
        cmocka_unit_test(an_absolute_path_has_no_dots),
        cmocka_unit_test(text_in_any_encoding_becomes_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
