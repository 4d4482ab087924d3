#include "core/text.h"
#include "support/check.h"

static void only_finite_decimal_numbers_are_numbers(void **state) {
    double values[3];
    assert_int_equal(lv_text_numbers(" -1.5e3, +.25 ,7", values, 3), 3);
    assert_that(values[0] == -1500 && values[1] == 0.25 && values[2] == 7);
    const char *const bad[] = {"", "nan", "inf", "0x10", "1e999", "1,", ",1", "1 2", "1,2,3,4", "12m", "--1", "1e"};
    for (size_t i = 0; i < LV_COUNT(bad); i++)
        CHECK(lv_text_numbers(bad[i], values, 3) == 0, "'%s' was read", bad[i]);
}

static const char *suggestion_for(const char *typed) {
    const char *const words[] = {"--top", "--no-nudge", "--height-range", "--json", "--size"};
    lv_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < LV_COUNT(words); i++)
        lv_suggestion_consider(&suggestion, words[i]);
    return lv_suggestion_is_close(&suggestion) ? suggestion.best : "";
}

static void typos_get_the_closest_suggestion(void **state) {
    assert_string_equal(suggestion_for("--jsno"), "--json");
    assert_string_equal(suggestion_for("--NoNudge"), "--no-nudge");
    assert_string_equal(suggestion_for("--hei"), "--height-range");
    assert_string_equal(suggestion_for("--colour-me"), "");
}

static void loose_search_finds_substrings_and_append_keeps_characters_whole(void **state) {
    assert_string_equal(lv_text_find_loosely("Al-Arqas", "larq"), "l-Arqas");
    assert_null(lv_text_find_loosely("Al-Arqas", "arqast"));
    char buffer[7] = "a";
    lv_text_append(buffer, sizeof buffer, "東京");
    assert_string_equal(buffer, "a東");
}

static void loose_comparison_ignores_separators_after_a_curly_apostrophe(void **state) {
    assert_true(lv_text_equal_loosely("Hunters\u2019 Camp", "Hunters' Camp"));
    assert_true(lv_text_equal_loosely("hunters camp", "Hunters \u2019 \u2019-Camp"));
    assert_false(lv_text_equal_loosely("Hunters\u2019 Camp", "Hunters"));
}

static void assert_printed_as(const char *text, const char *wanted) {
    char copy[64];
    snprintf(copy, sizeof copy, "%s", text);
    lv_text_make_printable(copy);
    assert_string_equal(copy, wanted);
}

static void control_characters_and_invalid_utf8_are_replaced(void **state) {
    assert_printed_as("a\x1B[2J\tb\x7F", "a?[2J?b?");
    assert_printed_as("\xC2\x80|\xC2\x9B[2J|\xC2\x9F", "?|?[2J|?");               // C1 controls
    assert_printed_as("\x9B[2J|K\xFCste|\xE6\x9D", "?[2J|K?ste|?\?");             // invalid or truncated UTF-8
    assert_printed_as("\xC0\x9B|\xE0\x82\x9B", "?\?|?\?\?");                      // overlong ESC and CSI
    assert_printed_as("\xED\xA0\x80|\xF4\x90\x80\x80", "?\?\?|?\?\?\?");          // a surrogate, and past U+10FFFF
    assert_printed_as("x\xE2\x80\xAEgnp.\xE2\x80\xAC|\xE2\x80\xA8", "x?gnp.?|?"); // a bidi override, a line separator
    assert_printed_as("\xE2\x81\xA6x\xE2\x81\xA9", "?x?");                        // a bidi isolate
    const char *const harmless = "Küste\u00A0東京 ě שלום\u202F\U0001F30B";
    assert_printed_as(harmless, harmless);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_finite_decimal_numbers_are_numbers),
        cmocka_unit_test(control_characters_and_invalid_utf8_are_replaced),
        cmocka_unit_test(typos_get_the_closest_suggestion),
        cmocka_unit_test(loose_search_finds_substrings_and_append_keeps_characters_whole),
        cmocka_unit_test(loose_comparison_ignores_separators_after_a_curly_apostrophe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
