#include "base/text.h"
#include "support/check.h"

static void only_finite_decimal_numbers_are_numbers(void **state) {
    double values[3];
    assert_int_equal(lv_text_numbers(" -1.5e3, +.25 ,7", values, 3), 3);
    assert_that(values[0] == -1500 && values[1] == 0.25 && values[2] == 7);
    const char *const bad[] = {"", "nan", "inf", "0x10", "1e999", "1,", ",1", "1 2", "1,2,3,4", "12m", "--1", "1e"};
    for (size_t i = 0; i < LV_COUNT(bad); i++)
        CHECK(lv_text_numbers(bad[i], values, 3) == 0, "'%s' was read", bad[i]);
}

static const char *close_guess(const char *typed) {
    const char *const words[] = {"--top", "--no-nudge", "--height-range", "--json", "--size"};
    lv_guess guess = {.typed = typed};
    for (size_t i = 0; i < LV_COUNT(words); i++)
        lv_guess_offer(&guess, words[i]);
    return lv_guess_is_close(&guess) ? guess.best : "";
}

static void slips_find_their_word(void **state) {
    assert_string_equal(close_guess("--jsno"), "--json");
    assert_string_equal(close_guess("--NoNudge"), "--no-nudge");
    assert_string_equal(close_guess("--hei"), "--height-range");
    assert_string_equal(close_guess("--colour-me"), "");
}

static void parts_are_found_and_characters_stay_whole(void **state) {
    assert_string_equal(lv_text_find_letters("Al-Arqas", "larq"), "l-Arqas");
    assert_null(lv_text_find_letters("Al-Arqas", "arqast"));
    char buffer[7] = "a";
    lv_text_append(buffer, sizeof buffer, "東京");
    assert_string_equal(buffer, "a東");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_finite_decimal_numbers_are_numbers),
        cmocka_unit_test(slips_find_their_word),
        cmocka_unit_test(parts_are_found_and_characters_stay_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
