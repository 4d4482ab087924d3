// Detecting RGB height encodings and their nodata values, and checking that the advice in messages works.
#include "support/maps.h"
#include "support/png_writer.h"

enum { SIDE = 32 };

static uint32_t (*number_at)(int col, int row);

static unsigned digit_at(int col, int row, int channel) {
    return number_at(col, row) >> 8 * (2 - channel) & 0xFF;
}

static void write_encoded(uint32_t (*number)(int col, int row)) {
    number_at = number;
    write_png("tile.png", (png_layout){SIDE, SIDE, 8, PNG_COLOR_TYPE_RGB}, digit_at);
}

static void assert_reads(const char *settings, double north_west, size_t voids) {
    opened o;
    must_open(&o, "tile.png", settings);
    assert_near(sample_of(&o, 0, 0), north_west, 1e-6);
    assert_int_equal(lv_world_terrain(o.world)->void_count, voids);
    CHECK(!o.warned.count, "%s", o.warned.text);
    lv_world_close(o.world);
}

static uint32_t terrain_rgb_with_voids(int col, int row) {
    return 10 * (10000 + (uint32_t)(row == 5 ? -9999 : row == 9 ? 0 : 1200 + 7 * col));
}

static void nodata_is_matched_by_its_decoded_height(void **state) {
    write_encoded(terrain_rgb_with_voids);
    assert_reads("cell_size=900", 1200, SIDE);
    assert_reads("cell_size=900 nodata=0", 1200, (size_t)2 * SIDE);
}

static uint32_t gsi_lowland(int col, int row) {
    return (uint32_t)(2000 + 37 * col + 11 * row);
}

static uint32_t gsi_coast(int col, int row) {
    return row == 9 ? 0x800000 : (uint32_t)(-150 + 37 * col) & 0xFFFFFF;
}

static void gsi_tiles_are_not_mistaken_for_deep_sea(void **state) {
    write_encoded(gsi_lowland);
    assert_not_opened("tile.png", "", "--encoding gsi");
    assert_reads("encoding=gsi", 20, 0);
    assert_reads("encoding=terrain-rgb", -9800, 0);
    write_encoded(gsi_coast);
    assert_reads("", -1.5, SIDE);
}

static uint32_t grass(int col, int row) {
    const double light = 0.9 + 0.2 * (double)(lv_hash((uint64_t)row * SIDE + (uint64_t)col) % 100) / 100;
    return (uint32_t)(96 * light) << 16 | (uint32_t)(110 * light) << 8 | (uint32_t)(52 * light);
}

static uint32_t shallows(int col, int row) {
    return 1 << 16 | (uint32_t)(140 + 3 * col) << 8 | (uint32_t)(200 - col);
}

static uint32_t rough_terrarium(int col, int row) {
    return 256 * (32768 + (uint32_t)(lv_hash((uint64_t)row * SIDE + (uint64_t)col) % 3000) * (col + row > 0));
}

static void a_photograph_is_refused_and_very_rough_terrain_is_decoded(void **state) {
    write_encoded(grass);
    assert_not_opened("tile.png", "", "look like a picture");
    write_encoded(shallows);
    assert_not_opened("tile.png", "", "look like a picture");
    write_encoded(rough_terrarium);
    assert_reads("cell_size=90000", 0, 0);
}

static void the_nodata_value_that_an_error_suggests_works(void **state) {
    const char *const nodata_values[] = {"2147483647", "-1.7014118e+38", "-1e+30"};
    for (size_t i = 0; i < LV_COUNT(nodata_values); i++) {
        opened o;
        write_printf("dem.asc", "ncols 2\nnrows 2\ncellsize 30\n1 2\n3 %s\n", nodata_values[i]);
        assert_false(try_open(&o, "dem.asc", ""));
        char advised[64] = "nodata=";
        assert_int_equal(sscanf(strstr(o.err.message, "--nodata "), "--nodata %40[^,]", advised + strlen(advised)), 1);
        must_open(&o, "dem.asc", advised);
        assert_int_equal(lv_world_terrain(o.world)->void_count, 1);
        lv_world_close(o.world);
    }
}

static void normalised_floats_that_overshoot_get_the_range_warning(void **state) {
    write_file("unit.r32", (float[]){-0.004F, 0.3F, 0.6F, 1.13F}, 4 * sizeof(float));
    assert_warning("unit.r32", "", "--height-range");
    assert_warning("unit.r32", "height_range=0,9", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodata_is_matched_by_its_decoded_height),
        cmocka_unit_test(gsi_tiles_are_not_mistaken_for_deep_sea),
        cmocka_unit_test(a_photograph_is_refused_and_very_rough_terrain_is_decoded),
        cmocka_unit_test(the_nodata_value_that_an_error_suggests_works),
        cmocka_unit_test(normalised_floats_that_overshoot_get_the_range_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
