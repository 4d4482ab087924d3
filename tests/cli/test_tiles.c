// The commands give the same results on a world that is read on demand as on the same land in memory.
#include "cli/run.h"
#include "support/png_writer.h"
#include "support/tile_sets.h"

static int write_worlds(void **state) {
    write_tile_set("small", ".tif", hills_at, false);
    write_tile_set("vast", ".tif", hills_at, true);
    return 0;
}

// Runs a command on both worlds. Each %s is the name of one. Their output must be the same, if `is_printed`.
static void run_on_both(const char *format, bool is_printed) {
    static result r[2];
    for (int i = 0; i < 2; i++) {
        char line[256];
        const char *world = i ? "vast" : "small";
        snprintf(line, sizeof line, format, world, world, world);
        run(&r[i], line);
        CHECK(r[i].status == 0, "%s: %s", line, r[i].messages);
    }
    if (is_printed)
        assert_string_equal(r[1].out, r[0].out);
}

static void assert_same_file(const char *a, const char *b) {
    lv_bytes first = read_file(a), second = read_file(b);
    CHECK(first.count == second.count && memcmp(first.items, second.items, first.count) == 0, "%s and %s differ", a, b);
    free(first.items);
    free(second.items);
}

// The mean difference of the green of two images, each blurred along its rows so that their grain does not count.
static double difference_of(const char *a, const char *b) {
    enum { BLUR = 10 };
    lv_image first = read_png(a), second = read_png(b);
    double sum = 0;
    for (size_t start = 0; start < lv_image_area(&first); start += BLUR) {
        int part = 0;
        for (size_t i = start; i < start + BLUR; i++)
            part += first.pixels[i].g - second.pixels[i].g;
        sum += abs(part);
    }
    sum /= (double)lv_image_area(&first);
    lv_image_free(&first);
    lv_image_free(&second);
    return sum;
}

static void a_part_costs_no_overviews_and_gives_the_same_answers(void **state) {
    write_text("points.csv", "x,y,z\n5555,4444,2000\n10,20,2000\n1280,1280,2000\n");
    write_text("rays.csv", "ox,oy,oz,dx,dy,dz\n0,0,1500,1,1,-0.3\n100,5000,1200,1,0,0.5\n");
    write_text("route.csv", "x,y,z\n1270,1270,2000\n1290,1285,0\n");
    run_on_both("height %s --points points.csv", true);
    run_on_both("ray %s --rays rays.csv", true);
    run_on_both("walk %s --route route.csv", true);
    run_on_both("drop %s --balls 5 --seconds 2 --region 1250,1250,1300,1300", true);
    run_on_both("export %s --region 1000,1100,2700,2900 -o %s.r16", false);
    assert_same_file("small.r16", "vast.r16");
    run_on_both("export %s --region 1200,1200,1400,1400 -o %s.glb", false);
    run_on_both("audit %s --region 1000,1000,1500,1500", false);
    run_on_both("shot %s --top 1000,1000,2600,2200 --size 160x120 -o top.png --z-out %s.pfm --quality low", false);
    run_on_both("map %s --region 1000,1000,3000,3000 --size 300x300 -o %s.png", false);
    assert_near(difference_of("small.png", "vast.png"), 0, 6); // the tints follow the height range
    assert_false(lv_path_exists(".cache/landview"));
}

static void far_land_looks_as_it_does_in_memory(void **state) {
    run_on_both("map %s --region 0,0,6000,6000 --size 150x150 -o %s.png", false);
    assert_near(difference_of("small.png", "vast.png"), 0, 8);
    run_on_both("shot %s --eye 3000,2500,5000 --look 3000,3000,500 --fov 40 --size 600x450 --surface elevation "
                "--quality low -o %s.png",
                false);
    assert_near(difference_of("small.png", "vast.png"), 0, 8);
}

static void what_would_read_everything_is_refused(void **state) {
    assert_rejected("export vast -o all.tif", "17001 x 17001 samples is over the limit");
    assert_prints("info vast --json", "\"tiles\": 10");
    result r;
    output_of(&r, "export vast -o copy.json");
    assert_false(lv_path_exists("copy_files"));
}

static double with_a_wild_value(int gx, int gy) {
    return gx == 77 && gy == 77 ? 1e20 : hills_at(gx, gy);
}

static void a_read_that_fails_is_an_error_and_leaves_no_output(void **state) {
    write_tile_set("wild", ".tif", with_a_wild_value, true);
    assert_prints("height wild 3000 3000", "3000.000000,3000.000000,");
    assert_rejected("height wild 770 770", "heights must lie within");
    assert_rejected("export wild --region 0,0,2000,2000 -o wild.tif", "heights must lie within");
    assert_rejected("map wild --region 0,0,2000,2000 -o wild.png", "heights must lie within");
    assert_that(!lv_path_exists("wild.tif") && !lv_path_exists("wild.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_costs_no_overviews_and_gives_the_same_answers),
        cmocka_unit_test(far_land_looks_as_it_does_in_memory),
        cmocka_unit_test(what_would_read_everything_is_refused),
        cmocka_unit_test(a_read_that_fails_is_an_error_and_leaves_no_output),
    };
    return cmocka_run_group_tests(tests, write_worlds, NULL);
}
