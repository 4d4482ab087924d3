// Heightmaps in the image formats other than PNG and TIFF, and heights that are encoded as RGB.
#include <stdio.h>

#include <jpeglib.h> // after stdio.h, which it needs

#include "formats/image/load.h"
#include "support/maps.h"
#include "support/png_writer.h"

#define BYTE_RANGE "height_range=0,255"

static void write_bmp(const char *path, int bits, int compression, bool from_top) {
    const int colours = bits == 8 ? 256 : 0, masks = compression == 3 ? 3 : 0;
    lv_bytes out = {0};
    put_text(&out, "BM");
    const int64_t header[][2] = {{0, 8},
                                 {54 + 4 * (colours + masks), 4},
                                 {40, 4},
                                 {COLS, 4},
                                 {from_top ? -ROWS : ROWS, 4},
                                 {1, 2},
                                 {bits, 2},
                                 {compression, 4},
                                 {0, 8},
                                 {0, 8},
                                 {0, 4}};
    for (size_t i = 0; i < LV_COUNT(header); i++)
        put_number(&out, (uint64_t)header[i][0], (int)header[i][1]);
    for (int i = 0; i < masks; i++)
        put_number(&out, 0xFF00U << 8 * i, 4);
    for (int i = 0; i < colours; i++)
        put_number(&out, 0x010101 * (uint64_t)(255 - i), 4);
    for (int line = 0; line < ROWS; line++) {
        const size_t start = out.count;
        for (int col = 0; col < COLS; col++) {
            const uint64_t grey = (uint64_t)slope_at(col, from_top ? line : ROWS - 1 - line);
            if (compression == 1 && (col == 0 || col >= 3)) // three literal pixels and a padding byte, then runs
                put_number(&out, col == 0 ? 0x0300 : col == 3 ? 0x0100 : 1, col <= 3 ? 2 : 1);
            put_number(&out, colours ? 255 - grey : grey * 0x010101 << (masks ? 8 : 0), bits / 8);
        }
        put_number(&out, 0, compression == 1 ? 2 : (int)((4 - (out.count - start) % 4) % 4));
    }
    save_bytes(path, &out);
}

static void bmp_is_read_in_each_layout(void **state) {
    const int layouts[][3] = {{8, 0, false}, {8, 1, false},  {24, 0, false},
                              {24, 0, true}, {32, 0, false}, {32, 3, true}};
    for (size_t i = 0; i < LV_COUNT(layouts); i++) {
        write_bmp("map.bmp", layouts[i][0], layouts[i][1], layouts[i][2]);
        assert_is_slope("map.bmp", BYTE_RANGE, 0, 1);
        assert_truncations_are_rejected("map.bmp", "", 1, 3);
    }
}

static void write_tga(const char *path, int type, int bits, int descriptor) {
    const bool is_indexed = type % 8 == 1;
    lv_bytes out = {0};
    const int header[][2] = {{2, 1}, {is_indexed, 1}, {type, 1}, {5, 2},    {256, 2},        {24, 1},
                             {0, 4}, {COLS, 2},       {ROWS, 2}, {bits, 1}, {descriptor, 1}, {0x6968, 2}};
    for (size_t i = 0; i < LV_COUNT(header); i++)
        put_number(&out, (uint64_t)header[i][0], header[i][1]);
    for (uint64_t i = 0; is_indexed && i < 256; i++)
        put_number(&out, 0x010101 * i, 3);
    for (int i = 0; i < COLS * ROWS; i++) {
        const int col = descriptor & 0x10 ? COLS - 1 - i % COLS : i % COLS;
        const uint64_t grey = (uint64_t)slope_at(col, descriptor & 0x20 ? i / COLS : ROWS - 1 - i / COLS);
        if (type > 8 && i % 7 < 2) // a run of one, then six literal pixels, crossing the ends of rows
            put_number(&out, i % 7 ? 5 : 0x80, 1);
        put_number(&out, is_indexed ? grey + 5 : grey * 0x010101, bits / 8);
    }
    save_bytes(path, &out);
}

static void tga_is_read_in_each_layout(void **state) {
    const int layouts[][3] = {{3, 8, 0},  {3, 8, 0x20},   {11, 8, 0x10}, {3, 16, 0},
                              {2, 24, 0}, {10, 32, 0x28}, {1, 8, 0}};
    for (size_t i = 0; i < LV_COUNT(layouts); i++) {
        write_tga("map.TGA", layouts[i][0], layouts[i][1], layouts[i][2]);
        assert_is_slope("map.TGA", BYTE_RANGE, 0, 1);
        assert_truncations_are_rejected("map.TGA", "", 1, 0);
    }
}

static void colours_come_out_as_red_green_and_blue(void **state) {
    write_file("one.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\3\2\1\4", 22);
    write_bmp("one.bmp", 24, 0, true);
    lv_bytes bmp = read_file("one.bmp");
    memcpy(bmp.items + 54, (char[]){3, 2, 1}, 3);
    save_bytes("one.bmp", &bmp);
    for (int i = 0; i < 2; i++) {
        lv_error err;
        lv_image image;
        lv_file *file = lv_file_open(i ? "one.bmp" : "one.tga", &err);
        assert_ok(file && lv_image_file_load(file, &image, &err));
        assert_memory_equal(image.pixels, i ? "\1\2\3\xFF" : "\1\2\3\4", 4);
        lv_image_free(&image);
        lv_file_close(file);
    }
}

static void pgm_is_scaled_by_its_maximum_value(void **state) {
    lv_bytes plain = {0}, binary = {0};
    put_text(&plain, "P2\r\n# made by hand\r\n%d %d\r\n500\r\n", COLS, ROWS);
    put_text(&binary, "P5 %d #\n%d 1000\n", COLS, ROWS);
    for (int i = 0; i < COLS * ROWS; i++) {
        put_text(&plain, "%d ", 2 * slope_at(i % COLS, i / COLS));
        put_number(&binary, 4 * (uint64_t)slope_at(i % COLS, i / COLS), -2);
    }
    save_bytes("plain.txt", &plain);
    save_bytes("binary.pgm", &binary);
    assert_is_slope("plain.txt", "height_range=5,255", 5, 1);
    assert_is_slope("binary.pgm", "height_range=0,250 height_scale=-2", 0, -2);
    assert_truncations_are_rejected("binary.pgm", "", 1, 0);
    write_text("over.pgm", "P2 2 2 9 1 2 3 10\n");
    assert_not_opened("over.pgm", "", "byte 17: expected a whole number from 0 to 9");
}

static void jpeg_is_read_as_grey(void **state) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    FILE *file = fopen("map.jpg", "wb");
    assert_that(file);
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = COLS;
    jpeg.image_height = ROWS;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (int row = 0; row < ROWS; row++) {
        JSAMPLE line[COLS];
        for (int col = 0; col < COLS; col++)
            line[col] = (JSAMPLE)slope_at(col, row);
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){line}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
    opened o;
    must_open(&o, "map.jpg", BYTE_RANGE);
    for (int i = 0; i < COLS * ROWS; i++)
        assert_near(sample_of(&o, i % COLS, i / COLS), slope_at(i % COLS, i / COLS), 1.001);
    lv_world_close(o.world);
}

static void put_attribute(lv_bytes *out, const char *name, const char *type, int size) {
    put_bytes(out, name, strlen(name) + 1);
    put_bytes(out, type, strlen(type) + 1);
    put_number(out, (uint64_t)size, 4);
}

// Writes uncompressed scanlines of 32-bit floats, in a data window that does not start at zero. `channels` has a letter
// for each channel, in alphabetical order. Channels that are not in `filled` are zero.
static void write_exr(const char *path, const char *channels, const char *filled) {
    const int count = (int)strlen(channels);
    lv_bytes out = {0};
    put_number(&out, 0x201312F76, 8);
    put_attribute(&out, "channels", "chlist", 18 * count + 1);
    for (const char *c = channels; *c; c++) {
        put_number(&out, (uint64_t)*c, 2);
        put_number(&out, 2, 8);
        put_number(&out, 0x100000001, 8);
    }
    put_number(&out, 0, 1);
    for (int i = 0; i < 2; i++) {
        put_attribute(&out, i ? "lineOrder" : "compression", i ? "lineOrder" : "compression", 1);
        put_number(&out, 0, 1);
        put_attribute(&out, i ? "displayWindow" : "dataWindow", "box2i", 16);
        put_number(&out, 3ULL << 32 | 2, 8);
        put_number(&out, (ROWS + 2ULL) << 32 | (COLS + 1), 8);
        put_attribute(&out, i ? "screenWindowWidth" : "pixelAspectRatio", "float", 4);
        put_bytes(&out, &(float){1}, 4);
    }
    put_attribute(&out, "screenWindowCenter", "v2f", 8);
    put_number(&out, 0, 8);
    put_number(&out, 0, 1);
    const size_t line_size = 4 * (size_t)(COLS * count), first = out.count + sizeof(uint64_t[ROWS]);
    for (size_t row = 0; row < ROWS; row++)
        put_number(&out, first + row * (8 + line_size), 8);
    for (int row = 0; row < ROWS; row++) {
        put_number(&out, line_size << 32 | (uint64_t)(row + 3), 8);
        for (int i = 0; i < COLS * count; i++)
            put_bytes(&out, &(float){strchr(filled, channels[i / COLS]) ? (float)slope_at(i % COLS, row) / 256 : 0}, 4);
    }
    save_bytes(path, &out);
}

static void exr_keeps_every_bit_from_whichever_channel_has_the_heights(void **state) {
    const char *const layouts[][2] = {{"Y", "Y"}, {"BGR", "BGR"}, {"BGR", "R"}, {"ABGR", "ABGR"}, {"NZ", "Z"}};
    for (size_t i = 0; i < LV_COUNT(layouts); i++) {
        write_exr("map.exr", layouts[i][0], layouts[i][1]);
        assert_is_slope("map.exr", "", 0, 1 / 256.0);
    }
    assert_truncations_are_rejected("map.exr", "", 1, 0);
    assert_warning("map.exr", "", "its values lie in about 0..1");
    assert_warning("map.exr", "height_scale=256", NULL);
    assert_is_slope("map.exr", "height_range=-1,255", -1, 1);
}

static unsigned terrain_rgb(int col, int row, int channel) {
    return (unsigned)(100000 + 37 * slope_at(col, row)) >> (16 - 8 * channel) & 0xFF;
}

static unsigned terrarium(int col, int row, int channel) {
    return (unsigned)(256 * (32768 - 100) + 257 * slope_at(col, row)) >> (16 - 8 * channel) & 0xFF;
}

static unsigned terrarium_with_voids(int col, int row, int channel) {
    return channel == 3 ? 255 * (col != 2) : row == 1 ? 0 : terrarium(col, row, channel);
}

static void rgb_encodings_are_detected_and_named(void **state) {
    write_png("rgb.png", (png_layout){COLS, ROWS, 8, PNG_COLOR_TYPE_RGB}, terrain_rgb);
    write_png("mapzen.png", (png_layout){COLS, ROWS, 8, PNG_COLOR_TYPE_RGB}, terrarium);
    assert_is_slope("rgb.png", "", 0, 3.7);
    assert_is_slope("mapzen.png", "", -100, 257 / 256.0);
    assert_is_slope("rgb.png", "encoding=terrarium", 100000 / 256.0 - 32768, 37 / 256.0);
    assert_warning("mapzen.png", "height_range=0,9", "holds metres already");

    write_png("voids.png", (png_layout){COLS, ROWS, 8, PNG_COLOR_TYPE_RGB_ALPHA}, terrarium_with_voids);
    opened o;
    must_open(&o, "voids.png", "");
    assert_contains(lv_world_terrain(o.world)->assumed, "its colours are terrarium (--encoding)");
    assert_int_equal(lv_world_terrain(o.world)->void_count, COLS + ROWS - 1);
    assert_near(sample_of(&o, 5, 1), slope_at(5, 1) - 100, 8);
    lv_world_close(o.world);

    write_png("grey.png", (png_layout){COLS, ROWS, 8, PNG_COLOR_TYPE_GRAY}, terrarium);
    assert_not_opened("grey.png", "encoding=terrain-rgb", "8 bits each of red, green and blue");
}

// A run-length BMP may end at once, and leave every pixel black.
static void a_few_bytes_cannot_claim_gigabytes_of_colour(void **state) {
    write_bmp("map.bmp", 8, 1, false);
    lv_bytes file = read_file("map.bmp");
    memcpy(file.items + 18, "\x01\x40\0\0\x01\x40\0", 8);
    save_bytes("map.bmp", &file);
    assert_not_opened("map.bmp", "", "bytes are too few for 16385 x 16385 pixels");
}

static void a_tga_index_outside_the_palette_is_an_error(void **state) {
    write_tga("map.tga", 1, 8, 0);
    lv_bytes file = read_file("map.tga");
    file.items[file.count - 1] = 4; // the palette starts at 5
    save_bytes("map.tga", &file);
    assert_not_opened("map.tga", "", "colour 4 is not in the TGA's palette");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bmp_is_read_in_each_layout),
        cmocka_unit_test(a_few_bytes_cannot_claim_gigabytes_of_colour),
        cmocka_unit_test(tga_is_read_in_each_layout),
        cmocka_unit_test(colours_come_out_as_red_green_and_blue),
        cmocka_unit_test(pgm_is_scaled_by_its_maximum_value),
        cmocka_unit_test(jpeg_is_read_as_grey),
        cmocka_unit_test(exr_keeps_every_bit_from_whichever_channel_has_the_heights),
        cmocka_unit_test(rgb_encodings_are_detected_and_named),
        cmocka_unit_test(a_tga_index_outside_the_palette_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
