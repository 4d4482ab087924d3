// Files with no header: raw samples and SRTM tiles.
#include "support/maps.h"

static uint64_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// A negative `size` is big-endian, and 4 is a float. The values are offset + gain * slope_at.
static void write_raw(const char *path, int cols, int rows, int size, int offset, int gain) {
    lv_bytes out = {0};
    for (int i = 0; i < cols * rows; i++) {
        const int value = offset + gain * slope_at(i % cols, i / cols);
        put_number(&out, abs(size) == 4 ? float_bits((float)value) : (uint64_t)value, size);
    }
    save_bytes(path, &out);
}

static void each_type_is_read_with_north_up(void **state) {
    write_raw("a.raw", COLS, ROWS, 1, 0, 1);
    assert_is_slope("a.raw", "raw_size=11x7 raw_type=u8 height_range=0,255", 0, 1);
    write_raw("a.r16", COLS, ROWS, 2, 0, 201);
    assert_is_slope("a.r16", "raw_size=11x7 height_range=0,655.35", 0, 2.01);
    write_raw("a.bin", COLS, ROWS, -2, 0, 201);
    assert_is_slope("a.bin", "raw_size=11x7 raw_type=u16be height_range=0,655.35", 0, 2.01);
    write_raw("a.bil", COLS, ROWS, 2, -100, 1);
    assert_is_slope("a.bil", "raw_size=11x7 raw_type=i16le", -100, 1);
    write_raw("a.R32", COLS, ROWS, 4, -100, 1);
    assert_is_slope("a.R32", "raw_size=11x7", -100, 1);
    write_raw("a.flt", COLS, ROWS, -4, 7, 1);
    assert_is_slope("a.flt", "raw_size=11x7 raw_type=f32be height_scale=0.5", 3.5, 0.5);

    opened o;
    must_open(&o, "a.R32", "raw_size=11x7 flip_y");
    assert_near(sample_of(&o, 3, 0), slope_at(3, ROWS - 1) - 100, 0);
    lv_world_close(o.world);
}

static void a_square_is_inferred_and_each_guess_is_stated(void **state) {
    write_raw("square.raw", 9, 9, 2, '{' + ('"' << 8) - 1, 1); // its first bytes look like JSON
    opened o;
    must_open(&o, "square.raw", "");
    assert_int_equal(lv_world_grid(o.world)->last_gy, 8);
    const char *const options[] = {"--raw-size", "u16le (--raw-type)", "--flip-y", "--cell-size", "--height-range"};
    for (size_t i = 0; i < LV_COUNT(options); i++)
        assert_contains(lv_world_terrain(o.world)->assumed, options[i]);
    assert_int_equal(o.warned.count, 0);
    lv_world_close(o.world);
}

static void a_likely_misread_names_the_option(void **state) {
    write_raw("swapped.r16", 9, 9, -2, 30000, 3);
    assert_warning("swapped.r16", "", "try --raw-type u16be");
    assert_warning("swapped.r16", "raw_type=u16be", NULL);
    write_raw("floats.raw", 9, 9, 4, 100, 1);
    assert_warning("floats.raw", "", "fits both u8 at 18x18 and f32le at 9x9; it is read as f32le (--raw-type)");
    write_raw("bytes.raw", 6, 6, 1, 0, 1);
    assert_warning("bytes.raw", "", "it is read as u8");
    assert_warning("floats.raw", "raw_type=f32le cell_size=1", "most slopes are over 70 degrees");
    write_raw("pit.r32", 9, 9, 4, -10000, 1);
    assert_warning("pit.r32", "", "--nodata -9999");
    assert_warning("pit.r32", "nodata=-9999", NULL);
}

static void a_wrong_size_is_refused(void **state) {
    write_raw("odd.r16", COLS, ROWS, 2, 0, 1);
    assert_not_opened("odd.r16", "", "154 bytes are not a square of u16le samples; give --raw-size");
    assert_not_opened("odd.r16", "raw_size=11x8", "needs 176");
    write_raw("half.r16", 8, 4, 2, 0, 1); // which would be a square of bytes
    assert_not_opened("half.r16", "", "cut short");
}

static void an_srtm_tile_is_measured_at_the_latitude_in_its_name(void **state) {
    write_raw("s61w010.HGT", 13, 13, -2, -32769, 1); // the first sample is -32768
    opened o;
    must_open(&o, "s61w010.HGT", "");
    const lv_terrain *terrain = lv_world_terrain(o.world);
    assert_near(terrain->heightfield.grid.cell.x * 12, 54955, 5);
    assert_near(terrain->heightfield.grid.cell.y * 12, 111421, 5);
    assert_int_equal(terrain->void_count, 1);
    assert_near(sample_of(&o, 4, 2), slope_at(4, 2) - 32769, 0);
    lv_world_close(o.world);
    write_raw("tile.hgt", 13, 13, -2, 0, 1);
    assert_warning("tile.hgt", "", "gives no latitude");
    write_raw("N00E000.hgt", 13, 12, -2, 0, 1);
    assert_not_opened("N00E000.hgt", "", "not an SRTM tile");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_is_read_with_north_up),
        cmocka_unit_test(a_square_is_inferred_and_each_guess_is_stated),
        cmocka_unit_test(a_likely_misread_names_the_option),
        cmocka_unit_test(a_wrong_size_is_refused),
        cmocka_unit_test(an_srtm_tile_is_measured_at_the_latitude_in_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
