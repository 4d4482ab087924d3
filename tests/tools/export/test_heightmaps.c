// Tests that an exported heightmap reopens with the same heights, without any options.
#include "formats/heightmap/heightmap.h"
#include "support/dat_worlds.h"
#include "support/maps.h"
#include "support/tile_sets.h"
#include "tools/export/export.h"

static const char *const PATHS[] = {"out.png", "out.r16", "out.tif", "out.exr", "out.r32"};

// `corner` is the position in `world` of the export's south-west sample. Returns the number of NoData samples.
static size_t assert_round_trip(lv_world *world, const char *path, lv_export_options options, lv_vec2 corner,
                                double tolerance) {
    opened again;
    lv_error err;
    assert_ok(lv_export(world, path, &options, &err));
    must_open(&again, path, "");
    const lv_terrain *terrain = lv_world_terrain(again.world);
    const lv_grid grid = terrain->heightfield.grid;
    CHECK(!again.warned.count, "%s", again.warned.text);
    assert_near(lv_vec2_distance(grid.cell, lv_world_grid(world)->cell), 0, 0);
    for (int gy = 0; gy <= grid.last_gy; gy++) {
        for (int gx = 0; gx <= grid.last_gx; gx++) {
            const lv_vec2 p = {gx * grid.cell.x, gy * grid.cell.y};
            const double z = lv_world_height_or(again.world, p, NAN);
            assert_near(z, lv_world_uncut_height_or(world, lv_vec2_add(corner, p), z), tolerance);
        }
    }
    const size_t voids = terrain->void_count;
    lv_world_close(again.world);
    return voids;
}

static void write_grid(const char *header, double step) {
    lv_bytes text = {0};
    put_text(&text, "ncols %d\nnrows %d\n%s\n", COLS, ROWS, header);
    for (int i = 0; i < COLS * ROWS; i++)
        put_text(&text, "%.12f%c", step * slope_at(i % COLS, i / COLS) - 40, (i + 1) % COLS ? ' ' : '\n');
    save_bytes("grid.asc", &text);
}

static double hill(int gx, int gy) {
    return 0.37 * slope_at(gx, gy);
}

static void assert_all_formats(const char *path, const char *settings, double tolerance_of_16_bits) {
    opened o;
    must_open(&o, path, settings);
    for (size_t i = 0; i < LV_COUNT(PATHS); i++)
        assert_round_trip(o.world, PATHS[i], (lv_export_options){0}, (lv_vec2){0, 0},
                          i < 2 ? tolerance_of_16_bits : 2e-5);
    lv_world_close(o.world);
}

static void heights_that_fit_16_bits_lose_nothing(void **state) {
    write_terrain("land.pgm", COLS, ROWS, hill);
    assert_all_formats("land.pgm", "cell_size=40.1,10 height_range=-3.3,700", 1e-9);
    const double steps[] = {1, 0.01, 0};
    for (size_t i = 0; i < LV_COUNT(steps); i++) {
        write_grid("cellsize 30", steps[i]);
        assert_all_formats("grid.asc", "", 1e-9);
    }
}

static void other_heights_lose_half_a_step_at_most(void **state) {
    write_grid("cellsize 30", LV_PI / 4);
    assert_all_formats("grid.asc", "", 250 * LV_PI / 4 / UINT16_MAX / 2);
}

static void a_region_of_a_raised_scene_has_the_worlds_heights(void **state) {
    opened o, part;
    warnings warned;
    write_terrain("land.pgm", COLS, ROWS, hill);
    write_text("scene.json", "{\"terrain\": {\"heightmap\": \"land.pgm\", \"holes\": [[50, 50, 60, 60]]},"
                             " \"placement\": {\"position\": [1000, 0, 7]}}");
    must_open(&o, "scene.json", "");
    for (size_t i = 0; i < LV_COUNT(PATHS); i++) {
        assert_round_trip(
            o.world, PATHS[i],
            (lv_export_options){.has_region = true, .region = {{1030, 48}, {1120, 1e6}}, .log = log_to(&warned)},
            (lv_vec2){1024, 48}, 2e-6);
        assert_contains(warned.text, "no holes");
        assert_contains(warned.text, "other diagonal");
        must_open(&part, PATHS[i], "");
        const lv_grid grid = lv_world_terrain(part.world)->heightfield.grid;
        assert_that(grid.last_gx == 4 && grid.last_gy == 4);
        lv_world_close(part.world);
    }
    lv_world_close(o.world);
}

static void a_missing_landblock_is_no_data_except_for_its_edges(void **state) {
    opened o;
    WRITE_ALTERED_VALE((record){.id = 0xA9B4FFFF});
    must_open(&o, ".", "");
    for (size_t i = 0; i < LV_COUNT(PATHS); i++)
        assert_int_equal(
            assert_round_trip(o.world, PATHS[i], (lv_export_options){0}, (lv_vec2){0xA7 * 192, 0xB2 * 192}, 0.002),
            7 * 7);
    lv_world_close(o.world);
}

// Exports all but the map's north row and two west columns. `origin` is the expected outer corner of the first pixel.
static void assert_georeference(const char *path, const char *settings, lv_vec2 origin, double cell, lv_crs_kind kind) {
    opened o, again;
    lv_error err;
    must_open(&o, path, settings);
    const lv_grid grid = lv_world_terrain(o.world)->heightfield.grid;
    const lv_rect region = {{2 * grid.cell.x, 0}, {1e9, (grid.last_gy - 1) * grid.cell.y}};
    assert_ok(lv_export(o.world, "part.tif", &(lv_export_options){.has_region = true, .region = region}, &err));
    must_open(&again, "part.tif", "");
    const lv_georeference *georeference =
        lv_heightmap_of_heightfield(&lv_world_terrain(again.world)->heightfield)->georeference;
    assert_near(lv_vec2_distance(georeference->geotransform.origin, origin), 0, 1e-9);
    assert_near(fabs(georeference->geotransform.right.x - cell) + fabs(georeference->geotransform.down.y + cell), 0,
                1e-12);
    assert_that(georeference->crs.kind == kind);
    lv_world_close(o.world);
    lv_world_close(again.world);
}

static void a_geotiff_keeps_the_georeference_of_its_source(void **state) {
    write_grid("xllcorner 500000\nyllcorner 4000000\ncellsize 30", 1);
    assert_georeference("grid.asc", "", (lv_vec2){500060, 4000180}, 30, LV_CRS_LOCAL);
    assert_int_equal(rename("part.tif", "first.tif"), 0);
    assert_georeference("first.tif", "", (lv_vec2){500120, 4000150}, 30, LV_CRS_LOCAL);
    assert_georeference("first.tif", "cell_size=10", (lv_vec2){15, 45}, 10, LV_CRS_LOCAL);
    write_grid("xllcenter 6\nyllcenter 42\ncellsize 0.001", 1);
    assert_georeference("grid.asc", "", (lv_vec2){6.0015, 42.0055}, 0.001, LV_CRS_GEOGRAPHIC);
    write_file("S03W071.hgt", (char[2 * 11 * 11]){0}, sizeof(char[2 * 11 * 11]));
    assert_georeference("S03W071.hgt", "", (lv_vec2){-70.85, -2.05}, 0.1, LV_CRS_GEOGRAPHIC);
}

static void options_override_a_sidecar_and_a_bad_sidecar_is_reported(void **state) {
    write_grid("cellsize 30", 1);
    assert_all_formats("grid.asc", "", 1e-9);
    opened o;
    must_open(&o, "out.png", "cell_size=99 height_range=5,5");
    assert_that(lv_world_grid(o.world)->cell.x == 99 && sample_of(&o, 3, 3) == 5);
    lv_world_close(o.world);

    write_text("out.r16.txt", "landview heightmap\r\nsamples 11x7\r\n\r\nauthor me\r\ncell_size wide\r\n");
    assert_not_opened("out.r16", "", "out.r16.txt: line 5: cell_size cannot be 'wide'");
    write_text("out.r16.txt", "landview heightmap\nsamples 11x7\ndiagonals zigzag\n");
    assert_not_opened("out.r16", "", "out.r16.txt: line 3: diagonals cannot be 'zigzag'");
    write_text("out.r16.txt", "landview heightmap\nsamples 3x3\n");
    assert_warning("out.r16", "raw_size=11x7", "so that file is ignored");
    write_text("out.r16.txt", "Someone else's notes\ncell_size wide\n");
    assert_not_opened("out.r16", "", "give --raw-size");
}

static void resampling_reads_the_true_triangles_over_the_same_bounds(void **state) {
    opened o, again;
    lv_error err;
    write_tile("hills.pgm", (lv_area){0, 0, 19, 12}, hills_at);
    must_open(&o, "hills.pgm", "cell_size=300,200 height_range=0,65535");
    for (size_t i = 0; i < 2 * LV_COUNT(PATHS); i++) {
        const lv_export_options options = {
            true, {{600, 400}, {9999, 9999}}, .cols = i % 2 ? 6 : 41, .rows = i % 2 ? 23 : 5};
        assert_ok(lv_export(o.world, PATHS[i / 2], &options, &err));
        must_open(&again, PATHS[i / 2], "");
        const lv_grid grid = *lv_world_grid(again.world);
        assert_that(grid.last_gx == options.cols - 1 && grid.last_gy == options.rows - 1);
        assert_near(lv_vec2_distance(lv_grid_rect(&grid).max, (lv_vec2){4800, 1800}), 0, 1e-9);
        for (int gy = 0; gy <= grid.last_gy; gy++) {
            for (int gx = 0; gx <= grid.last_gx; gx++) {
                const lv_vec2 p = {gx * grid.cell.x, gy * grid.cell.y};
                assert_near(lv_world_height_or(again.world, p, NAN),
                            lv_world_height_or(o.world, lv_vec2_add(p, options.region.min), NAN), i < 4 ? 0.007 : 1e-4);
            }
        }
        lv_world_close(again.world);
    }
    lv_world_close(o.world);
}

static void a_resampled_geotiff_keeps_its_corner_samples_in_place(void **state) {
    opened o, again;
    lv_error err;
    write_grid("xllcenter 500000\nyllcenter 4000000\ncellsize 30", 1);
    must_open(&o, "grid.asc", "");
    assert_ok(lv_export(o.world, "out.tif", &(lv_export_options){.cols = 4, .rows = 25}, &err));
    must_open(&again, "out.tif", "");
    const lv_geotransform *g = &lv_world_terrain(again.world)->georeference->geotransform;
    assert_near(lv_vec2_distance(lv_geotransform_apply(g, (lv_vec2){0.5, 24.5}), (lv_vec2){500000, 4000000}), 0, 1e-6);
    assert_near(lv_vec2_distance(lv_geotransform_apply(g, (lv_vec2){3.5, 0.5}), (lv_vec2){500300, 4000180}), 0, 1e-6);
    lv_world_close(o.world);
    lv_world_close(again.world);
}

// The missing landblock is 8 cells wide, so at twice the resolution it has 15 x 15 samples inside its edges.
static void resampling_keeps_missing_ground_missing(void **state) {
    opened o, again;
    lv_error err;
    WRITE_ALTERED_VALE((record){.id = 0xA9B4FFFF});
    must_open(&o, ".", "");
    const lv_grid grid = *lv_world_grid(o.world);
    const lv_export_options options = {.cols = 2 * (grid.last_gx - grid.first_gx) + 1,
                                       .rows = 2 * (grid.last_gy - grid.first_gy) + 1};
    for (size_t i = 0; i < LV_COUNT(PATHS); i++) {
        assert_ok(lv_export(o.world, PATHS[i], &options, &err));
        must_open(&again, PATHS[i], "");
        assert_int_equal(lv_world_terrain(again.world)->void_count, 15 * 15);
        lv_world_close(again.world);
    }
    lv_world_close(o.world);
}

static void a_paged_world_exports_as_it_does_in_memory(void **state) {
    opened small, vast;
    lv_error err;
    write_tile_set("small", ".hgt", hills_at, false);
    write_tile_set("vast", ".hgt", hills_at, true);
    open_tile_set(&small, "small");
    open_tile_set(&vast, "vast");
    for (int i = 0; i < 4; i++) {
        const lv_export_options options = {true,
                                           {{130, 70}, {5000, 5900}},
                                           .cols = i % 2 * 333,
                                           .rows = i % 2 * 301,
                                           .engine = i < 2 ? LV_ENGINE_NONE : LV_ENGINE_UNITY};
        assert_ok(lv_export(small.world, i < 2 ? "small.r32" : "small.raw", &options, &err));
        assert_ok(lv_export(vast.world, i < 2 ? "vast.r32" : "vast.raw", &options, &err));
        const lv_bytes a = read_file(i < 2 ? "small.r32" : "small.raw"), b = read_file(i < 2 ? "vast.r32" : "vast.raw");
        assert_that(a.count == b.count && memcmp(a.items, b.items, a.count) == 0);
        free(a.items);
        free(b.items);
    }
    assert_fails(lv_export(vast.world, "all.exr", &(lv_export_options){0}, &err), LV_ERROR_LIMIT, "--region");
    assert_ok(lv_export(vast.world, "all.exr", &(lv_export_options){.cols = 200, .rows = 200}, &err));
    lv_world_close(small.world);
    lv_world_close(vast.world);
}

static void a_low_exr_is_not_taken_as_normalised(void **state) {
    opened o;
    lv_error err;
    write_terrain("land.pgm", COLS, ROWS, hill);
    must_open(&o, "land.pgm", "height_range=0,1");
    assert_ok(lv_export(o.world, "low.exr", &(lv_export_options){0}, &err));
    assert_warning("low.exr", "", NULL);
    lv_world_close(o.world);
}

static void shaped_ground_is_exported_even_beyond_the_range_of_its_file(void **state) {
    write_terrain("land.pgm", COLS, ROWS, hill);
    write_text("scene.json",
               "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 100]},"
               " \"buildings\": [{\"model\": \"builtin:barn\", \"position\": [50, 50, 123.456], \"pad\": true}],"
               " \"roads\": [{\"points\": [[5, 90], [130, 77]], \"grade\": true}]}");
    assert_all_formats("scene.json", "", 123.456 / UINT16_MAX / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_that_fit_16_bits_lose_nothing),
        cmocka_unit_test(other_heights_lose_half_a_step_at_most),
        cmocka_unit_test(a_region_of_a_raised_scene_has_the_worlds_heights),
        cmocka_unit_test(a_missing_landblock_is_no_data_except_for_its_edges),
        cmocka_unit_test(a_geotiff_keeps_the_georeference_of_its_source),
        cmocka_unit_test(options_override_a_sidecar_and_a_bad_sidecar_is_reported),
        cmocka_unit_test(resampling_reads_the_true_triangles_over_the_same_bounds),
        cmocka_unit_test(a_resampled_geotiff_keeps_its_corner_samples_in_place),
        cmocka_unit_test(resampling_keeps_missing_ground_missing),
        cmocka_unit_test(a_paged_world_exports_as_it_does_in_memory),
        cmocka_unit_test(a_low_exr_is_not_taken_as_normalised),
        cmocka_unit_test(shaped_ground_is_exported_even_beyond_the_range_of_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
