// Opening a heightmap again at another scale.
#include "scene/scale.h"
#include "support/maps.h"

static lv_world *open_with(const char *path, const lv_open_options *options) {
    lv_error err;
    lv_world *world = lv_world_open(path, options, &err);
    assert_ok(world);
    return world;
}

// Returns the options of the last step.
static lv_open_options assert_rescales(const char *path) {
    static const lv_world_scale steps[] = {
        {.cell_size = 5, .low = -20, .high = 300, .has_water = true, .water_level = 12.5},
        {.cell_size = 40, .low = -20, .high = 300},
        {.cell_size = 0.5, .low = 1000, .high = 1001, .has_water = true, .water_level = -3}};
    lv_open_options options = {0};
    lv_world *world = open_with(path, &options);
    for (const lv_world_scale *wanted = steps; wanted < steps + LV_COUNT(steps); wanted++) {
        options = lv_world_rescaled(world, wanted);
        lv_setting_changes changes = lv_settings_changes(&options, &options);
        changes.which = ~0U;
        changes.old_cell_size = options.heightmap.cell_size;
        lv_world_close(world);
        world = open_with(path, &(lv_open_options){.changes = changes});
        const lv_world_scale got = lv_world_scale_of(world);
        assert_that(got.is_adjustable && got.has_water == wanted->has_water && got.cell_size == wanted->cell_size);
        assert_near(got.low, wanted->low, 1e-8);
        assert_near(got.high, wanted->high, 1e-8);
        assert_that(!got.has_water || got.water_level == wanted->water_level);
        assert_near(lv_world_terrain_height_or(world, (lv_vec2){got.cell_size, 0}, NAN),
                    lv_lerp(got.low, got.high, 0.25), 1e-6);
    }
    lv_world_close(world);
    return options;
}

static void write_floats(const char *path, float unit) {
    const float samples[] = {2 * unit, 10 * unit, 6 * unit, 4 * unit};
    write_file(path, samples, sizeof samples);
}

static void images_get_a_range(void **state) {
    write_text("8.pgm", "P2 2 2 255 20 100 60 40");
    write_text("16.pgm", "P2 2 2 65535 2000 10000 6000 4000");
    for (int i = 0; i < 2; i++) {
        const lv_open_options options = assert_rescales(i ? "8.pgm" : "16.pgm");
        assert_that(options.heightmap.has_height_range && !options.has_height_offset);
    }
}

static void elevation_maps_get_a_scale_and_an_offset(void **state) {
    write_floats("metres.r32", 7);
    write_floats("fractions.r32", 0.0625F);
    write_text("grid.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n-20 60\n20 0\n");
    assert_rescales("fractions.r32");
    assert_rescales("grid.asc");
    assert_false(assert_rescales("metres.r32").heightmap.has_height_range);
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
        assert_near(assert_rescales("scene.json").heightmap.cell_size.y, 1.5, 0);
    }
}

static void only_heightmaps_are_adjustable(void **state) {
    lv_world *world = open_with(VALE, &(lv_open_options){0});
    assert_false(lv_world_scale_of(world).is_adjustable);
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_get_a_range),
        cmocka_unit_test(elevation_maps_get_a_scale_and_an_offset),
        cmocka_unit_test(rescaling_overrides_a_scenes_settings),
        cmocka_unit_test(only_heightmaps_are_adjustable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
