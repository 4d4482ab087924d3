// Tests `landview audit` as a script would call it, and the page that it writes.
#include <jansson.h>

#include "cli/cli.h"
#include "formats/image/load.h"
#include "os/output.h"
#include "support/maps.h"
#include "tools/audit/page.h"

#define HOSTILE "<img src=x onerror='alert(1)'>&"

// Leaves its output in the files "out" and "messages". A table of only two points keeps it quick.
#define AUDIT(...) audit((const char *[]){"audit", "--points", "points.csv", __VA_ARGS__, NULL})

static int audit(const char *const *words) {
    int count = 0;
    while (words[count])
        count++;
    FILE *out = fopen("out", "wb"), *messages = fopen("messages", "wb");
    assert_that(out && messages);
    const int status = lv_cli_run(count, words, out, messages);
    fclose(out);
    fclose(messages);
    return status;
}

static size_t count_in(const char *path, const char *words) {
    const lv_bytes text = read_file(path);
    size_t count = 0;
    for (const char *at = strstr(text.items, words); at; at = strstr(at + 1, words))
        count++;
    free(text.items);
    return count;
}

static double level_ground(int gx, int gy) {
    return 50;
}

// Writes a scene with `count` crates, each floating 1 m higher than the last, and one object whose model is missing.
static void write_crates(int count, const char *name) {
    lv_bytes text = {0};
    put_text(&text, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]}, \"objects\": [");
    for (int i = 0; i < count; i++)
        put_text(&text, "{\"model\": \"builtin:crate\", \"name\": \"%s\", \"position\": [%d, 90, %d.2]},", name, 30 + i,
                 51 + i);
    put_text(&text, "{\"model\": \"gone.obj\", \"position\": [100, 40]}]}");
    save_bytes("scene.json", &text);
}

static int write_files(void **state) {
    write_terrain("land.pgm", 9, 9, level_ground);
    write_text("points.csv", "x,y\n10,15\n100,133\n");
    return 0;
}

static void a_clean_world_exits_with_zero(void **state) {
    assert_int_equal(AUDIT("land.pgm", "-o", "clean/report"), LV_EXIT_DONE);
    assert_int_equal(count_in("out", "findings                  0"), 1);
    assert_int_equal(count_in("clean/report/index.html", "Nothing is wrong"), 1);
    assert_int_equal(count_files("clean/report/pictures"), 1);
}

static void json_has_the_agreement_and_the_findings(void **state) {
    write_crates(1, HOSTILE);
    assert_int_equal(AUDIT("scene.json", "--json"), LV_EXIT_FAULTS);
    json_t *report = json_load_file("out", 0, NULL);
    const char *missing, *type, *name;
    double drawn, collided, amount;
    int points;
    lv_vec3 at;
    assert_that(json_unpack(report, "{s:{s:f, s:f, s:i}, s:[{s:s}, {s:s, s:s, s:[fff], s:f} !]}", "agreement",
                            "render_vs_query", &drawn, "query_vs_physics", &collided, "points", &points, "findings",
                            "name", &missing, "type", &type, "name", &name, "position", &at.x, &at.y, &at.z, "amount",
                            &amount) == 0);
    assert_that(drawn < 1e-4 && collided < 1e-4 && points == 2);
    assert_string_equal(missing, "gone.obj");
    assert_string_equal(type, "floating");
    assert_string_equal(name, HOSTILE);
    assert_near_vec3(at, 1e-9, 30, 90, 51.2);
    assert_near(amount, 1, 1e-4);
    json_decref(report);
    assert_int_equal(AUDIT("scene.json", "--region", "0,0,20,20"), LV_EXIT_DONE);
}

// The fraction of an image that is strongly magenta, like a placeholder, or else strongly red, like a measurement line.
static double fraction_of(const char *path, bool is_magenta) {
    lv_error err;
    lv_image image;
    lv_file *file = lv_file_open(path, &err);
    assert_ok(file && lv_image_file_load(file, &image, &err));
    double fraction = 0;
    for (size_t i = 0; i < lv_image_area(&image); i++) {
        const lv_rgba p = image.pixels[i];
        fraction += (p.r > 200 && p.g < 70 && (p.b > 200) == is_magenta) / (double)lv_image_area(&image);
    }
    lv_image_free(&image);
    lv_file_close(file);
    return fraction;
}

static void the_page_shows_each_finding_and_escapes_names(void **state) {
    write_crates(1, HOSTILE);
    assert_int_equal(AUDIT("scene.json", "-o", "report"), LV_EXIT_FAULTS);
    assert_int_equal(count_in("report/index.html", "<img"), 3);
    assert_int_equal(count_in("report/index.html", "<h3>&#60;img src=x onerror=&#39;alert(1)&#39;&#62;&#38;</h3>"), 1);
    assert_int_equal(count_in("report/index.html", "src=\"pictures/finding-2.png\""), 1);
    assert_that(fraction_of("report/pictures/finding-1.png", true) > 0.02);
    assert_that(fraction_of("report/pictures/finding-2.png", false) > 0.0005);
}

static void the_page_lists_the_findings_that_have_no_screenshot(void **state) {
    lv_finding_list list = {0};
    for (int i = 0; i < LV_MAX_FINDINGS + 7; i++)
        lv_finding_list_add(&list, &(lv_finding){.type = LV_FINDING_FLOATING, .name = "crate"});
    lv_finding_list_add(&list, &(lv_finding){.type = LV_FINDING_SEAM, .name = "0101 and 0102"});
    static const lv_camera cameras[LV_MAX_SCREENSHOTS];
    lv_page page = {
        .title = "many", .list = &list, .agreement = &(lv_agreement){0}, .plan = {{0, 0}, {9, 9}}, .cameras = cameras};
    assert_int_equal(lv_page_allocate_screenshots(&page), LV_MAX_SCREENSHOTS);
    lv_error err;
    assert_ok(lv_output_save("many.html", lv_page_write, &page, &err));
    assert_int_equal(count_in("many.html", "<article"), LV_MAX_SCREENSHOTS);
    assert_int_equal(count_in("many.html", "<h3>0101 and 0102"), 1);
    assert_int_equal(count_in("many.html", "<tr class=\"floating\""), LV_MAX_FINDINGS + 1 - LV_MAX_SCREENSHOTS);
    assert_int_equal(count_in("many.html", "At most 120 findings get a screenshot"), 1);
    assert_int_equal(count_in("many.html", "7 more are not"), 1);
    free(list.findings.items);
}

static void assert_refused(int status, const char *words) {
    assert_int_equal(status, LV_EXIT_FAILED);
    assert_int_equal(count_in("messages", words), 1);
    assert_int_equal(count_in("out", "\n"), 0);
}

static void invalid_requests_are_refused(void **state) {
    assert_refused(AUDIT("land.pgm", "-o", "land.pgm"), "land.pgm: is a file, and the report needs a folder");
    assert_refused(AUDIT("land.pgm", "--region", "900,900,999,999"), "points.csv: has no point that is on the map");
    make_folder("own");
    write_text("own/index.html", "x,y\n5,5\n");
    assert_refused(AUDIT("land.pgm", "--points", "own/index.html", "-o", "own"), "is being read");
    assert_int_equal(count_in("own/index.html", "5,5"), 1);
}

static void only_a_dat_worlds_summary_counts_landblocks(void **state) {
    assert_int_equal(AUDIT("land.pgm", "-o", "plain"), LV_EXIT_DONE);
    assert_int_equal(count_in("out", "landblock"), 0);
    assert_int_equal(count_in("plain/index.html", "among 0 objects</p>"), 1);
    write_text("vale.csv", "x,y\n32100,34200\n");
    const char *vale = VALE;
    assert_int_equal(AUDIT(vale, "--points", "vale.csv", "-o", "vale"), LV_EXIT_DONE);
    assert_int_equal(count_in("out", "landblocks                36\n"), 1);
    assert_int_equal(count_in("vale/index.html", " on 36 landblocks"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_world_exits_with_zero),
        cmocka_unit_test(json_has_the_agreement_and_the_findings),
        cmocka_unit_test(the_page_shows_each_finding_and_escapes_names),
        cmocka_unit_test(the_page_lists_the_findings_that_have_no_screenshot),
        cmocka_unit_test(invalid_requests_are_refused),
        cmocka_unit_test(only_a_dat_worlds_summary_counts_landblocks),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
