// Usage: test_locale LOCALE. Checks that numbers and names are parsed and printed as they are in the C locale.
#include <locale.h>

#include "command.h"
#include "core/text.h"
#include "formats/text/number_parse.h"
#include "host.h"
#include "os/thread.h"

static const char *test_locale;

static void assert_test_locale_is_active(void) {
    char half[16];
    snprintf(half, sizeof half, "%.1f", 0.5);
    assert_string_not_equal(half, "0.5");
}

static void use_test_locale(void) {
    CHECK(setlocale(LC_ALL, test_locale), "there is no locale %s", test_locale);
    assert_test_locale_is_active();
}

static int use_c_locale(void **state) {
    return !setlocale(LC_ALL, "C");
}

static void numbers_are_read_and_written_with_a_point(void **state) {
    use_test_locale();
    double values[4];
    assert_int_equal(lv_text_numbers("1,5, -12.5E-3,+.1e+1", values, 4), 4);
    assert_that(values[0] == 1 && values[1] == 5 && values[2] == -0.0125 && values[3] == 1);
    const char *const bad[] = {".", "-.e1", "1.2.3", "1.5e", "1.5e+", "1.5e 3", "1.5e999", "1.5e99999999999999999999"};
    for (size_t i = 0; i < LV_COUNT(bad); i++)
        CHECK(!lv_text_number(bad[i], values), "'%s' was read", bad[i]);
    assert_that(lv_number_parser_read(&(lv_number_parser){0}, "1.234,5", 1, values) && values[0] == 1234.5);

    assert_string_equal(lv_text_exact(-0.1).text, "-0.1");
    assert_string_equal(lv_text_exact(1e300).text, "1e+300");
    assert_string_equal(lv_text_exact(2.5e-7).text, "2.5e-07");
    lv_random random = {5};
    for (int i = 0; i < 2000; i++) {
        const double number = ldexp(point_in(&random, SCENE_BOX).x, i - 1000);
        assert_that(lv_text_number(lv_text_exact(number).text, values) && values[0] == number);
    }
}

static void print_half(void *text) {
    snprintf(text, 16, "%.1f", 0.5);
}

static void worker_threads_use_the_c_locale(void **state) {
    use_test_locale();
    char half[16] = "";
    lv_thread_join(lv_thread_start(print_half, half));
    assert_string_equal(half, "0.5");
}

static void write_worlds(void) {
    write_scene("scene.json", TILTED);
    write_text("grid.ASC", "NCOLS 2\nNROWS 2\nXLLCORNER 0.5\nYLLCORNER 0\nCELLSIZE 50.5\n"
                           "1.5 2.25e0\n3.1234567890123456789 4\n");
}

static void the_library_gives_the_same_results_and_restores_the_locale(void **state) {
    write_worlds();
    const landview_ray ray = {{14, 44, 50}, {0, 0, -1}};
    landview_hit hits[2][2];
    landview_error error;
    for (int pass = 0; pass < 2; pass++) {
        if (pass)
            use_test_locale();
        for (int w = 0; w < 2; w++) {
            landview_world *world =
                must_open_public(w ? "grid.ASC" : "scene.json", &(landview_options){.height_scale = 1.5});
            assert_api_ok(landview_cast(world, &ray, &hits[pass][w], &error));
            landview_close(world);
        }
    }
    assert_that(hits[0][0].kind == LANDVIEW_OBJECT && is_same_hit(hits[0][0], hits[1][0]));
    assert_that(hits[0][1].kind == LANDVIEW_TERRAIN && is_same_hit(hits[0][1], hits[1][1]));
    write_text("later.json", "{\"version\": 2.5, \"terrain\": {}}");
    assert_int_not_equal(open_status("later.json", NULL, &error), LANDVIEW_OK);
    assert_contains(error.message, "2.5");
    assert_test_locale_is_active();
}

static void commands_print_and_write_the_same(void **state) {
    write_worlds();
    const struct {
        const char *line, *file;
    } commands[] = {
        {"height scene.json 40.5 50.25", "printed"},       {"info grid.ASC --json", "printed"},
        {"list scene.json BUILDINGS", "printed"},          {"locate WORLD 42.1N,33.6E", "printed"},
        {"export scene.json -o out/x.obj", "out/x.obj"},   {"export scene.json -o out/x.obj", "out/x.mtl"},
        {"export scene.json -o out/x.glb", "out/x.glb"},   {"export grid.ASC -o out/x.r16", "out/x.r16.txt"},
        {"export scene.json -o out/x.json", "out/x.json"},
    };
    make_folder("out");
    for (size_t i = 0; i < LV_COUNT(commands); i++) {
        use_c_locale(NULL);
        run_into("printed", commands[i].line, VALE);
        lv_bytes first = read_file(commands[i].file);
        write_file("wanted", first.items, first.count);
        free(first.items);
        use_test_locale();
        run_into("printed", commands[i].line, VALE);
        assert_same_files(commands[i].file, "wanted");
    }
}

int main(int argc, char **argv) {
    test_locale = argv[argc - 1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(numbers_are_read_and_written_with_a_point, use_c_locale),
        cmocka_unit_test_teardown(worker_threads_use_the_c_locale, use_c_locale),
        cmocka_unit_test_teardown(the_library_gives_the_same_results_and_restores_the_locale, use_c_locale),
        cmocka_unit_test_teardown(commands_print_and_write_the_same, use_c_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
