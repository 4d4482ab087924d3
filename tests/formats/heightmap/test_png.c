// PNG heightmaps: each layout, the default scale, and damaged files.
#include <zlib.h>

#include "formats/heightmap/load.h"
#include "support/check.h"
#include "support/png_writer.h"
#include "terrain/sampler.h"

static bool load(const lv_heightmap_options *options, warnings *warned, lv_heightmap *map, lv_error *err) {
    lv_file *file = lv_file_open("map.png", err);
    const bool ok =
        file && lv_heightmap_load(file, options, log_to(warned), NULL, map, (char[LV_ASSUMED_SIZE]){0}, err);
    lv_file_close(file);
    return ok;
}

static int grey_alpha = -1; // the index of the alpha channel in a grey-and-alpha image

// Its low 16, 8, 4, 2 or 1 bits are the sample.
static unsigned pattern(int col, int row, int channel) {
    return channel == 3 || channel == grey_alpha ? 9 : (unsigned)(col * 7919 + row * 4801 + 1);
}

static unsigned pattern_of_4_bits(int col, int row, int channel) {
    return pattern(col, row, channel) & 15;
}

static void assert_holds_pattern(png_layout layout) {
    grey_alpha = layout.colour_type == PNG_COLOR_TYPE_GRAY_ALPHA ? 1 : -1;
    write_png("map.png", layout, layout.depth == 4 ? pattern_of_4_bits : pattern);
    const unsigned max = (1U << layout.depth) - 1;
    lv_heightmap map;
    warnings warned;
    lv_error err;
    assert_ok(load(&(lv_heightmap_options){{2, 3}, true, {-100, max - 100.0}}, &warned, &map, &err));
    assert_that(map.raster.cols == layout.width && map.raster.rows == layout.height);
    const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
    for (int row = 0; row < map.raster.rows; row++) {
        for (int col = 0; col < map.raster.cols; col++) {
            const unsigned stored = pattern(col, row, 0) & max;
            lv_ground ground;
            assert_that(
                lv_sample_heightfield(&heightfield, (lv_vec2){2 * col, 3 * (map.raster.rows - 1 - row)}, &ground));
            assert_near(ground.z + 100, layout.colour_type == PNG_COLOR_TYPE_PALETTE ? 255 - stored : stored, 1e-9);
        }
    }
    lv_heightmap_free(&map);
}

static void every_layout_of_grey_keeps_every_bit_with_north_up(void **state) {
    const int layouts[][2] = {{8, PNG_COLOR_TYPE_GRAY},       {16, PNG_COLOR_TYPE_GRAY},
                              {4, PNG_COLOR_TYPE_GRAY},       {8, PNG_COLOR_TYPE_RGB},
                              {16, PNG_COLOR_TYPE_RGB_ALPHA}, {8, PNG_COLOR_TYPE_GRAY_ALPHA},
                              {8, PNG_COLOR_TYPE_PALETTE}};
    const int sizes[][2] = {{2, 2}, {37, 21}, {3, 50}};
    for (size_t i = 0; i < LV_COUNT(layouts); i++)
        for (size_t j = 0; j < 2 * LV_COUNT(sizes); j++)
            assert_holds_pattern((png_layout){sizes[j / 2][0], sizes[j / 2][1], layouts[i][0], layouts[i][1], j % 2});
}

static unsigned nearly_grey(int col, int row, int channel) {
    return channel == 3 ? (unsigned)col : (unsigned)(100 + 50 * col + channel);
}

static void defaults_are_24_m_cells_and_a_tenth_of_the_longer_side(void **state) {
    write_png("map.png", (png_layout){2, 11, 8, PNG_COLOR_TYPE_RGB_ALPHA}, nearly_grey);
    lv_heightmap map;
    warnings warned;
    lv_error err;
    assert_ok(load(&(lv_heightmap_options){0}, &warned, &map, &err));
    assert_that(map.cell.x == 24 && map.cell.y == 24);
    assert_near(map.lowest, 24 * 151 / 255.0, 1e-9);
    assert_near(map.highest, 24 * 151 / 255.0, 1e-9);
    assert_int_equal(map.void_count, 11);
    lv_heightmap_free(&map);
}

static unsigned one_red_pixel(int col, int row, int channel) {
    return col == 3 && row == 1 && channel == 0 ? 3 : 0;
}

static void assert_refused(lv_error_code code, const char *cause) {
    lv_heightmap map;
    warnings warned;
    lv_error err;
    assert_fails(load(&(lv_heightmap_options){0}, &warned, &map, &err), code, cause);
    assert_contains(err.message, "map.png: ");
}

static void an_image_that_is_not_a_heightmap_is_refused(void **state) {
    write_png("map.png", (png_layout){5, 5, 8, PNG_COLOR_TYPE_RGB}, one_red_pixel);
    assert_refused(LV_ERROR_UNSUPPORTED, "column 3, row 1: (3, 0, 0) is not grey");
    write_png("map.png", (png_layout){9, 1, 8, PNG_COLOR_TYPE_GRAY}, pattern);
    assert_refused(LV_ERROR_LIMIT, "at least 2 x 2");

    lv_bytes file = read_file("map.png");
    memset(file.items + 17, 1, 3); // width and height
    memset(file.items + 21, 1, 3);
    png_save_uint_32((png_bytep)file.items + 29, (png_uint_32)crc32(0, (Bytef *)file.items + 12, 17));
    write_file("map.png", file.items, file.count);
    assert_refused(LV_ERROR_LIMIT, "65793 x 65793 samples is over the limit");
    free(file.items);
}

static void a_damaged_file_is_never_read_as_heights(void **state) {
    write_png("map.png", (png_layout){9, 9, 16, PNG_COLOR_TYPE_GRAY}, pattern);
    lv_bytes file = read_file("map.png");
    for (size_t size = 8; size < file.count; size++) {
        write_file("map.png", file.items, size);
        assert_refused(LV_ERROR_CORRUPT, "truncated");
    }
    const size_t first_pixel_byte = 8 + 25 + 16 + 8; // after the signature, IHDR, gAMA and the start of IDAT
    for (size_t at = first_pixel_byte; at < file.count - 12; at++) {
        file.items[at] ^= 4;
        write_file("map.png", file.items, file.count);
        assert_refused(LV_ERROR_CORRUPT, "damaged");
        file.items[at] ^= 4;
    }
    free(file.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_of_grey_keeps_every_bit_with_north_up),
        cmocka_unit_test(defaults_are_24_m_cells_and_a_tenth_of_the_longer_side),
        cmocka_unit_test(an_image_that_is_not_a_heightmap_is_refused),
        cmocka_unit_test(a_damaged_file_is_never_read_as_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
