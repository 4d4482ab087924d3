// Files and reference values from other programs. They cannot be redistributed, so LANDVIEW_FIXTURES names their
// folder.
#include <unistd.h>

#include "layers/dat/location.h"
#include "support/maps.h"
#include "support/real_land.h"
#include "support/real_villages.h"
#include "world/world.h"

// index.csv has the cells of these files as they are written, and index-mercator.csv has the true ones.
static bool is_in_mercator(const char *name) {
    const lv_bytes index = read_file("real/heightmaps/index-mercator.csv");
    const bool is_listed = strstr(index.items, name) != NULL;
    free(index.items);
    return is_listed;
}

static void check_void_and_sea(const opened *o, const lv_csv *row) {
    const lv_terrain *terrain = lv_world_terrain(o->world);
    const char *colon = strchr(lv_csv_field(row, 11), ':');
    assert_int_equal(terrain->not_land_count > 0, colon != NULL);
    assert_that(!colon || isnan(sample_of(o, (int)number_in(row, 11), (int)strtol(colon + 1, NULL, 10))));
    assert_int_equal(terrain->has_water, *lv_csv_field(row, 12) != '\0');
    assert_that(!terrain->has_water || terrain->water_level == number_in(row, 12));
}

// Columns: file, options, cols, rows, cell_x, cell_y, height_min, height_max, nodata, tolerance, source, void (a
// sample that is not land, as COL:ROW) and water_level.
static void check_heightmap(void *skips_mercator, const lv_csv *row) {
    if (skips_mercator && is_in_mercator(lv_csv_field(row, 0)))
        return;
    char path[256], settings[256];
    snprintf(path, sizeof path, "real/heightmaps/%s", lv_csv_field(row, 0));
    as_settings(lv_csv_field(row, 1), settings);
    opened o;
    must_open(&o, path, settings);
    CHECK(!o.warned.count, "%s", o.warned.text);
    const lv_terrain *terrain = lv_world_terrain(o.world);
    double lowest, highest;
    lv_world_height_range(o.world, &lowest, &highest);
    const double found[] = {terrain->heightfield.grid.last_gx + 1,
                            terrain->heightfield.grid.last_gy + 1,
                            terrain->heightfield.grid.cell.x,
                            terrain->heightfield.grid.cell.y,
                            lowest,
                            highest,
                            (double)terrain->void_count};
    for (size_t i = 0; i < LV_COUNT(found); i++)
        assert_near(found[i], number_in(row, 2 + i), number_in(row, 9));
    snprintf(path, sizeof path, "real/heightmaps/expected/%s.csv", lv_csv_field(row, 0));
    lv_table samples = READ_TABLE(path, "col", "row", "z");
    for (const double *s = samples.items; s < samples.items + samples.count; s += 3)
        assert_near(sample_of(&o, (int)s[0], (int)s[1]), s[2], number_in(row, 9));
    check_void_and_sea(&o, row);
    free(samples.items);
    lv_world_close(o.world);
}

static void real_heightmaps_give_the_heights_that_gdal_reads(void **state) {
    for_each_csv_row("real/heightmaps/index.csv", check_heightmap, state);
    for_each_csv_row("real/heightmaps/index-mercator.csv", check_heightmap, NULL);
}

// Columns: file, triangles, minimum x, y and z, maximum x, y and z.
static void check_model(void *context, const lv_csv *row) {
    lv_inputs inputs = {0};
    warnings warned;
    lv_model_cache model_cache = {.textures = {&inputs, log_to(&warned)}};
    const lv_model_id id =
        lv_model_cache_load(&model_cache, &(lv_model_request){lv_csv_field(row, 0), "real/models", true, 1});
    CHECK(id && !warned.count, "%s", warned.text);
    const lv_model *model = &lv_model_cache_get(&model_cache, id)->model;
    size_t index_count = 0;
    for (size_t i = 0; i < model->submeshes.count; i++)
        index_count += model->submeshes.items[i].indices.count;
    assert_near((double)index_count / 3, number_in(row, 1), 0);
    assert_near_vec3(model->bounds.min, 1e-4, number_in(row, 2), number_in(row, 3), number_in(row, 4));
    assert_near_vec3(model->bounds.max, 1e-4, number_in(row, 5), number_in(row, 6), number_in(row, 7));
    lv_model_cache_free(&model_cache);
    lv_inputs_free(&inputs);
}

static void real_models_have_their_triangles_and_bounds(void **state) {
    for_each_csv_row("real/models/index.csv", check_model, NULL);
}

// With the other diagonal, three of these points are 0.35 to 1.36 m off.
static void holtburgs_heights_match_positions_from_the_live_game(void **state) {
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

static void check_line(void *context, const lv_csv *row) {
    lv_location at;
    lv_error err;
    assert_ok(LV_DAT_NOTATION.parse(lv_csv_field(row, 0), &at, &err));
    const double found[] = {at.position.x, at.position.y, at.position.z};
    for (size_t axis = 0; axis < 3 && *lv_csv_field(row, axis + 1); axis++)
        assert_near(found[axis], number_in(row, axis + 1), 0.001);
}

static void lines_that_players_have_pasted_are_read(void **state) {
    for_each_csv_row("real/dereth/loc-lines.csv", check_line, NULL);
}

static void real_dems_are_where_gdal_puts_them(void **state) {
    assert_that(check_real_land("real/geo/") > 0);
}

static void real_buildings_stand_where_gdal_puts_them(void **state) {
    assert_that(check_villages("real/geo/") > 200);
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
        cmocka_unit_test(real_heightmaps_give_the_heights_that_gdal_reads),
        cmocka_unit_test(real_models_have_their_triangles_and_bounds),
        cmocka_unit_test(holtburgs_heights_match_positions_from_the_live_game),
        cmocka_unit_test(lines_that_players_have_pasted_are_read),
        cmocka_unit_test(real_dems_are_where_gdal_puts_them),
        cmocka_unit_test(real_buildings_stand_where_gdal_puts_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
