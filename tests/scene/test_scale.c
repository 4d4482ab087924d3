// Opening a heightmap again at another scale.
#include "formats/heightmap/sidecar.h"
#include "scene/scale.h"
#include "support/maps.h"

static lv_world *open_with(const char *path, const lv_open_options *options) {
    lv_error err;
    lv_world *world = lv_world_open(path, options, &err);
    assert_ok(world);
    return world;
}

static lv_world *reopen(lv_world *world, const char *path, const lv_open_options *options) {
    lv_setting_changes changes = lv_settings_changes(options, options);
    changes.which = ~0U;
    changes.old_cell_size = options->heightmap.cell_size;
    lv_world_close(world);
    return open_with(path, &(lv_open_options){.changes = changes});
}

// `value` is the south-east sample's: a fraction of white, or metres. Returns the options of the last step.
static lv_open_options assert_rescales(const char *path, bool is_greyscale, double value) {
    static const lv_world_scale steps[] = {
        {.cell_size = 5, .black = -20, .white = 300, .exaggeration = 2, .has_water = true, .water_level = 12.5},
        {.cell_size = 40, .black = -20, .white = 300, .exaggeration = 2, .diagonals = LV_DIAGONALS_ALTERNATE},
        {.cell_size = 4, .black = 7, .white = 7, .offset = 7}, // flat, which must not lose the relief for good
        {.cell_size = 0.5, .black = 1001, .white = 1000, .exaggeration = 0.25, .offset = -9, .has_water = true}};
    lv_open_options options = {0};
    lv_world *world = open_with(path, &options);
    assert_that(lv_world_scale_of(world).is_greyscale == is_greyscale);
    for (const lv_world_scale *wanted = steps; wanted < steps + LV_COUNT(steps); wanted++) {
        options = lv_world_rescaled(world, wanted);
        world = reopen(world, path, &options);
        const lv_world_scale got = lv_world_scale_of(world);
        assert_that(got.is_adjustable && got.has_water == wanted->has_water && got.cell_size == wanted->cell_size);
        assert_that(got.is_greyscale == is_greyscale && got.diagonals == wanted->diagonals);
        assert_near(is_greyscale ? got.black : got.offset, is_greyscale ? wanted->black : wanted->offset, 1e-8);
        assert_near(is_greyscale ? got.white : got.exaggeration, is_greyscale ? wanted->white : wanted->exaggeration,
                    1e-8);
        assert_that(!got.has_water || got.water_level == wanted->water_level);
        assert_near(lv_world_terrain_height_or(world, (lv_vec2){got.cell_size, 0}, NAN),
                    is_greyscale ? lv_lerp(wanted->black, wanted->white, value)
                                 : wanted->offset + wanted->exaggeration * value,
                    1e-4);
    }
    lv_world_close(world);
    return options;
}

static void write_floats(const char *path, float unit) {
    const float samples[] = {2 * unit, 10 * unit, 6 * unit, 4 * unit};
    write_file(path, samples, sizeof samples);
}

// No sample is black or white.
static void shades_get_the_heights_of_black_and_white(void **state) {
    write_text("8.pgm", "P2 2 2 255 20 100 60 40");
    write_text("16.pgm", "P2 2 2 65535 2000 10000 6000 4000");
    write_floats("fractions.r32", 0.0625F);
    const lv_open_options options[] = {assert_rescales("8.pgm", true, 40 / 255.0),
                                       assert_rescales("16.pgm", true, 4000 / 65535.0),
                                       assert_rescales("fractions.r32", true, 0.25)};
    for (size_t i = 0; i < LV_COUNT(options); i++) {
        assert_that(options[i].heightmap.height_range[0] == 1001 && options[i].heightmap.height_range[1] == 1000);
        assert_that(!options[i].has_height_offset && !options[i].heightmap.has_height_scale);
    }
}

static void an_export_shows_the_range_that_it_has_stored(void **state) {
    write_file("out.r16", (uint8_t[]){0, 1, 0, 2, 0, 3, 0, 4}, 8);
    lv_sidecar sidecar = {.cols = 2, .rows = 2, .cell = {3, 3}, .height_range = {-12, 88}};
    write_text("out.r16.txt", lv_sidecar_text(&sidecar).text);
    lv_world *world = open_with("out.r16", &(lv_open_options){0});
    assert_near(lv_world_scale_of(world).black, -12, 1e-9);
    assert_near(lv_world_scale_of(world).white, 88, 1e-9);
    lv_world_close(world);
    assert_rescales("out.r16", true, 1024 / 65535.0);
}

static void elevations_get_an_exaggeration_and_an_offset(void **state) {
    write_floats("metres.r32", 7);
    write_text("grid.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n-20 60\n20 5\n");
    assert_rescales("grid.asc", false, 5);
    assert_false(assert_rescales("metres.r32", false, 28).heightmap.has_height_range);
}

static void a_new_cell_size_keeps_the_guessed_heights(void **state) {
    write_text("8.pgm", "P2 2 2 255 20 100 60 40");
    lv_world *world = open_with("8.pgm", &(lv_open_options){0});
    lv_world_scale scale = lv_world_scale_of(world);
    scale.cell_size = 1;
    const lv_open_options options = lv_world_rescaled(world, &scale);
    world = reopen(world, "8.pgm", &options);
    assert_near(lv_world_scale_of(world).white, 2.4, 1e-9);
    lv_world_close(world);
}

static void rescaling_overrides_a_scenes_settings(void **state) {
    write_text("8.pgm", "P2 2 2 255 20 100 60 40");
    write_floats("metres.r32", 7);
    for (int i = 0; i < 2; i++) {
        write_printf("scene.json",
                     "{\"terrain\": {\"heightmap\": \"%s\", \"cell_size\": [2, 6], \"height_range\": [5, 9],"
                     "\"height_scale\": 3, \"height_offset\": 40}, \"water_level\": 1,"
                     "\"placement\": {\"position\": [7, 8, 16]}}",
                     i ? "8.pgm" : "metres.r32");
        assert_near(assert_rescales("scene.json", i, i ? 40 / 255.0 : 28).heightmap.cell_size.y, 1.5, 0);
    }
}

static void only_heightmaps_are_adjustable(void **state) {
    lv_world *world = open_with(VALE, &(lv_open_options){0});
    assert_false(lv_world_scale_of(world).is_adjustable);
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shades_get_the_heights_of_black_and_white),
        cmocka_unit_test(an_export_shows_the_range_that_it_has_stored),
        cmocka_unit_test(a_new_cell_size_keeps_the_guessed_heights),
        cmocka_unit_test(elevations_get_an_exaggeration_and_an_offset),
        cmocka_unit_test(rescaling_overrides_a_scenes_settings),
        cmocka_unit_test(only_heightmaps_are_adjustable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
