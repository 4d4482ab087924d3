// Converting text to UTF-8.
#include "formats/text/encoding.h"
#include "support/check.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static bool decode(const char *bytes, size_t size, const char *encoding, lv_bytes *text, lv_error *err) {
    write_file("text", bytes, size);
    *text = read_file("text");
    return lv_encoding_normalise(text, encoding, err);
}

static void assert_becomes(const char *bytes, size_t size, const char *encoding, const char *expected) {
    lv_bytes text;
    lv_error err;
    assert_ok(decode(bytes, size, encoding, &text, &err));
    assert_string_equal(text.items, expected);
    assert_int_equal(text.count, strlen(expected));
    free(text.items);
}

static void a_named_encoding_becomes_utf8(void **state) {
    assert_becomes(BYTES("\xD2\xF0\xE0\xEA\xF2\xE8\xF0\r\n"), "windows-1251",
                   "\u0422\u0440\u0430\u043A\u0442\u0438\u0440\n");
    assert_becomes(BYTES("\xEEle \x80\x1A"), "windows-1252", "\u00EEle \u20AC");
    assert_becomes(BYTES("\x95\x5C\\"), "cp932", "\u8868\\");
    assert_becomes(BYTES("\0a\0b\0\r"), "utf-16be", "ab\n");
    assert_becomes(BYTES("la"), "cp1258", "la"); // cp1258 holds a letter back in case an accent follows
    assert_becomes(BYTES(""), "windows-1251", "");
    assert_that(lv_encoding_is_known("KOI8-R") && !lv_encoding_is_known("klingon"));
}

static void a_byte_order_mark_overrides_the_named_encoding(void **state) {
    assert_becomes(BYTES("\xFF\xFE\xEE\x00\x3C\xD8\xE0\xDF\r\0\n\0"), NULL, "\u00EE\U0001F3E0\n");
    assert_becomes(BYTES("\xFE\xFF\x04\x22"), "windows-1252", "\u0422");
    assert_becomes(BYTES("\xFF\xFE\0\0a\0\0\0"), NULL, "a");
    assert_becomes(BYTES("\uFEFF\u00EE"), "windows-1251", "\u00EE");
}

static void text_may_grow_threefold(void **state) {
    enum { COUNT = 5000 };
    char euros[COUNT], expected[3 * COUNT + 1];
    memset(euros, 0x80, sizeof euros);
    for (size_t i = 0; i < COUNT; i++)
        memcpy(expected + 3 * i, "\u20AC", sizeof "\u20AC");
    assert_becomes(euros, sizeof euros, "windows-1252", expected);
}

static void the_encoding_is_never_guessed(void **state) {
    lv_bytes text;
    lv_error err;
    assert_ok(decode(BYTES("a\r\nb\r\n\xD2\xF0\xE0"), NULL, &text, &err));
    assert_fails(lv_encoding_check(text.items, 1, NULL, &err), LV_ERROR_CORRUPT, "line 3: the text is not valid UTF-8");
    assert_contains(err.message, "--text-encoding");
    free(text.items);
    assert_fails(decode(BYTES("a\0b\0"), NULL, &text, &err), LV_ERROR_WRONG_KIND, "--text-encoding utf-16le");
    free(text.items);
    assert_ok(lv_encoding_check("\u0422\U0001F3E0", 1, NULL, &err));
}

static void an_invalid_character_does_not_affect_its_neighbours(void **state) {
    assert_becomes(BYTES("a\x98\xE0"), "windows-1251", "a\xFF\u0430");
    assert_becomes(BYTES("\xFF\xFEx\0\x00\xDCy\0z"), NULL, "x\xFFy\xFF"); // half a surrogate pair; half a unit
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_encoding_becomes_utf8),
        cmocka_unit_test(a_byte_order_mark_overrides_the_named_encoding),
        cmocka_unit_test(text_may_grow_threefold),
        cmocka_unit_test(the_encoding_is_never_guessed),
        cmocka_unit_test(an_invalid_character_does_not_affect_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
