// Files and facts from other programs. They are not ours to ship: LANDVIEW_FIXTURES names the folder that has them.
#include <unistd.h>

#include "base/csv.h"
#include "base/encoding.h"
#include "support/check.h"
#include "world/dat/location.h"
#include "world/world.h"

static void real_pngs_give_the_heights_that_gdal_reads(void **state) {
    const struct {
        const char *name;
        lv_heightmap_options options;
        double tolerance;
    } files[] = {
        {"raylib-rgb8.png", {{0, 0}}, 0.01},
        {"urho3d-grey8.png", {{2, 2}, true, {0, 127.5}}, 0.01},
        {"panda3d-grey16.png", {{4, 4}, true, {0, 400}}, 0.001},
        {"gazebo-bowl.png", {{1, 1}, true, {0, 10}}, 0.04},
    };
    for (size_t i = 0; i < LV_COUNT(files); i++) {
        char path[256];
        lv_error err;
        snprintf(path, sizeof path, "real/heightmaps/%s", files[i].name);
        lv_world *world = lv_world_open(path, &(lv_open_options){.heightmap = files[i].options}, &err);
        assert_ok(world);
        const lv_grid grid = lv_world_source(world)->land.grid;
        snprintf(path, sizeof path, "real/heightmaps/expected/%s.csv", files[i].name);
        lv_table samples = READ_TABLE(path, "col", "row", "z");
        for (const double *s = samples.items; s < samples.items + samples.count; s += 3) {
            lv_ground ground;
            assert_that(
                lv_world_ground(world, (lv_vec2){s[0] * grid.cell.x, (grid.last_gy - s[1]) * grid.cell.y}, &ground));
            assert_near(ground.z, s[2], files[i].tolerance);
        }
        free(samples.items);
        lv_world_close(world);
    }
}

// With the other diagonal, three of these points are 0.35 to 1.36 m off.
static void holtburg_is_where_the_live_game_stood_things(void **state) {
    lv_bytes text = read_file("real/dereth/landblocks.csv");
    char *next = strstr(text.items, "A9B4,");
    assert_that(next);
    next += strlen("A9B4,");
    uint8_t bytes[81];
    float table[256];
    for (int i = 0; i < 81; i++)
        bytes[i] = (uint8_t)strtol(next, &next, 10);
    for (int byte = 0; byte < 256; byte++)
        table[byte] = (float)(2 * byte);
    lv_table points = READ_TABLE("real/dereth/positions.csv", "x", "y", "z");
    for (const double *p = points.items; p < points.items + points.count; p += 3) {
        lv_ground ground;
        assert_that(
            lv_sample_bytes(bytes, table, 0xA9, 0xB4, (lv_vec2){p[0] - 192 * 0xA9, p[1] - 192 * 0xB4}, &ground));
        assert_near(ground.z, p[2], 0.1);
    }
    free(points.items);
    free(text.items);
}

static void lines_that_players_have_pasted_are_read(void **state) {
    lv_bytes text = read_file("real/dereth/loc-lines.csv");
    lv_error err;
    assert_ok(lv_encoding_normalise(&text, &err));
    lv_csv csv = {.next = text.items, .separator = ',', .line = 1};
    assert_ok(lv_csv_read_row(&csv, &err));
    do {
        lv_location at;
        assert_ok(lv_csv_read_row(&csv, &err) && lv_location_parse(lv_csv_field(&csv, 0), &at, &err));
        const double found[] = {at.position.x, at.position.y, at.position.z};
        for (size_t axis = 0; axis < 3 && *lv_csv_field(&csv, axis + 1); axis++)
            assert_near(found[axis], strtod(lv_csv_field(&csv, axis + 1), NULL), 0.001);
    } while (*csv.next);
    lv_csv_free(&csv);
    free(text.items);
}

int main(void) {
    const char *fixtures = getenv("LANDVIEW_FIXTURES");
    if (!fixtures || !*fixtures) {
        puts("skipped: LANDVIEW_FIXTURES is not set");
        return SKIPPED;
    }
    if (chdir(fixtures) != 0) {
        perror(fixtures);
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_pngs_give_the_heights_that_gdal_reads),
        cmocka_unit_test(holtburg_is_where_the_live_game_stood_things),
        cmocka_unit_test(lines_that_players_have_pasted_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
