// Each TIFF layout, and the cell size and height scale that GeoTIFF and GDAL tags give.
#include <tiffio.h>

#include "support/maps.h"

enum { TILE = 16 };

// A file to write. The default is uncompressed 16-bit strips with no tags.
typedef struct tiff {
    const char *mode;
    int bits, format, compression, predictor, orientation;
    int bands; // the first has the heights
    bool is_tiled, is_planar, is_flipped, has_mask;
    double scale[3], tie[6], matrix[16];
    uint16_t keys[6][2];
    const char *citation, *metadata, *nodata;
} tiff;

static void put_sample(const tiff *t, uint8_t *line, int index, int value) {
    if (t->format == SAMPLEFORMAT_IEEEFP)
        memcpy(line + index * t->bits / 8, t->bits == 64 ? (void *)&(double){value} : (void *)&(float){(float)value},
               t->bits / 8);
    else if (t->bits % 8 == 0)
        memcpy(line + index * t->bits / 8,
               t->bits == 8    ? (void *)&(uint8_t){(uint8_t)value}
               : t->bits == 16 ? (void *)&(uint16_t){(uint16_t)value}
                               : (void *)&value,
               t->bits / 8);
    for (int bit = 0, at = index * t->bits; t->bits % 8 && bit < t->bits; bit++, at++)
        line[at / 8] |= (uint8_t)((value >> (t->bits - 1 - bit) & 1) << (7 - at % 8));
}

static void write_pixels(TIFF *file, const tiff *t, int (*value_at)(int, int)) {
    TIFFSetField(file, TIFFTAG_IMAGEWIDTH, COLS);
    TIFFSetField(file, TIFFTAG_IMAGELENGTH, ROWS);
    TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, t->bits);
    TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, t->bands);
    TIFFSetField(file, TIFFTAG_PLANARCONFIG, t->is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(file, t->is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, t->is_tiled ? TILE : 3);
    if (t->is_tiled)
        TIFFSetField(file, TIFFTAG_TILEWIDTH, TILE);
    const int step = t->is_planar ? 1 : t->bands, line_size = ((t->is_tiled ? TILE : COLS) * step * t->bits + 7) / 8;
    for (int plane = 0; plane < (t->is_planar ? t->bands : 1); plane++) {
        uint8_t all[TILE * TILE * 16] = {0};
        for (int i = 0; plane == 0 && i < COLS * ROWS; i++)
            put_sample(t, &all[(ptrdiff_t)(i / COLS) * line_size], i % COLS * step,
                       value_at(i % COLS, t->is_flipped ? ROWS - 1 - i / COLS : i / COLS));
        if (t->is_tiled)
            assert_that(TIFFWriteTile(file, all, 0, 0, 0, (uint16_t)plane) > 0);
        for (int row = 0; !t->is_tiled && row < ROWS; row++)
            assert_that(TIFFWriteScanline(file, &all[(ptrdiff_t)row * line_size], row, (uint16_t)plane) > 0);
    }
    assert_that(TIFFWriteDirectory(file));
}

static void put_tag(TIFF *file, uint32_t tag, TIFFDataType type, int count, const void *values) {
    const TIFFFieldInfo info = {tag, -1, -1, type, FIELD_CUSTOM, true, type != TIFF_ASCII, "geo"};
    if (!count || !values)
        return;
    TIFFMergeFieldInfo(file, &info, 1);
    assert_that(type == TIFF_ASCII ? TIFFSetField(file, tag, values) : TIFFSetField(file, tag, count, values));
}

static int is_east(int col, int row) {
    return col > 0;
}

static void write_tiff(tiff t) {
    t.bits = t.bits ? t.bits : 16;
    t.bands = t.bands ? t.bands : 1;
    TIFF *file = TIFFOpen("map.tif", t.mode ? t.mode : "w");
    assert_that(file);
    uint16_t keys[4 + 4 * LV_COUNT(t.keys)] = {1, 1, 0, 0};
    for (size_t i = 0; t.keys[i][0]; i++, keys[3]++)
        memcpy(&keys[4 + 4 * i], (uint16_t[]){t.keys[i][0], 0, 1, t.keys[i][1]}, 8);
    put_tag(file, 33550, TIFF_DOUBLE, t.scale[0] ? 3 : 0, t.scale);
    put_tag(file, 33922, TIFF_DOUBLE, t.scale[0] ? 6 : 0, t.tie);
    put_tag(file, 34264, TIFF_DOUBLE, t.matrix[0] ? 16 : 0, t.matrix);
    put_tag(file, 34735, TIFF_SHORT, keys[3] ? 4 + 4 * keys[3] : 0, keys);
    put_tag(file, 34737, TIFF_ASCII, 1, t.citation);
    put_tag(file, 42112, TIFF_ASCII, 1, t.metadata);
    put_tag(file, 42113, TIFF_ASCII, 1, t.nodata);
    TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, t.format ? t.format : SAMPLEFORMAT_UINT);
    TIFFSetField(file, TIFFTAG_ORIENTATION, t.orientation ? t.orientation : ORIENTATION_TOPLEFT);
    TIFFSetField(file, TIFFTAG_COMPRESSION, t.compression ? t.compression : COMPRESSION_NONE);
    if (t.predictor)
        TIFFSetField(file, TIFFTAG_PREDICTOR, t.predictor);
    write_pixels(file, &t, slope_at);
    if (t.has_mask) {
        TIFFSetField(file, TIFFTAG_SUBFILETYPE, FILETYPE_MASK);
        TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MASK);
        write_pixels(file, &(tiff){.bits = 1, .bands = 1}, is_east);
    }
    TIFFClose(file);
}

static void every_layout_gives_the_same_heights(void **state) {
    const tiff layouts[] = {
        {"wb", 8, .compression = COMPRESSION_PACKBITS},
        {"wl", 12, .is_tiled = true},
        {"wb", 16, SAMPLEFORMAT_INT, COMPRESSION_LZW, PREDICTOR_HORIZONTAL},
        {"w8", 32, SAMPLEFORMAT_INT, COMPRESSION_ADOBE_DEFLATE, .is_tiled = true},
        {"w8b", 32, SAMPLEFORMAT_UINT, .bands = 2},
        {"w", 32, SAMPLEFORMAT_IEEEFP, COMPRESSION_ADOBE_DEFLATE, PREDICTOR_FLOATINGPOINT, .is_tiled = true},
        {"wb", 64, SAMPLEFORMAT_IEEEFP, .bands = 2, .is_planar = true},
        {.orientation = ORIENTATION_BOTLEFT}, // the geotransform alone says which way is north, as in any GIS
    };
    for (size_t i = 0; i < LV_COUNT(layouts); i++) {
        tiff t = layouts[i];
        t.scale[0] = t.scale[1] = 30;
        write_tiff(t);
        assert_is_slope("map.tif", "", 0, 1);
    }
}

static void a_tiff_without_geo_tags_is_read_as_an_image(void **state) {
    write_tiff((tiff){0});
    assert_is_slope("map.tif", "", 0, 24 / 65535.0);
    assert_truncations_are_rejected("map.tif", "", 1, 4);
    write_tiff((tiff){.orientation = ORIENTATION_BOTLEFT, .is_flipped = true});
    assert_is_slope("map.tif", "", 0, 24 / 65535.0);
}

static void assert_cell(tiff t, double x, double y) {
    write_tiff(t);
    opened o;
    must_open(&o, "map.tif", "");
    assert_near(lv_world_grid(o.world)->cell.x, x, x * 1e-5);
    assert_near(lv_world_grid(o.world)->cell.y, y, y * 1e-5);
    lv_world_close(o.world);
}

static void cell_sizes_are_converted_to_metres(void **state) {
    assert_cell((tiff){.scale = {30, 20}, .keys = {{1024, 1}, {3076, 9001}}}, 30, 20);
    assert_cell((tiff){.scale = {100, 50}, .keys = {{1024, 1}, {3076, 9002}}}, 30.48, 15.24);
    assert_warning("map.tif", "", "--height-scale 0.3048");
    assert_cell((tiff){.scale = {3937, 3937}, .keys = {{1024, 1}}, .citation = "Plane (ftUS) + Sea height|"}, 1200,
                1200);
    assert_cell((tiff){.scale = {0.1, 0.2}, .tie = {0, 0, 0, 10, 60.7}, .keys = {{1024, 2}}}, 5580, 0.2 * 111412);
    assert_cell((tiff){.matrix = {30, 0, 0, 0, 0, 20}, .is_flipped = true}, 30, 20);
    assert_is_slope("map.tif", "", 0, 1);
}

static void heights_are_converted_to_metres(void **state) {
    write_tiff((tiff){.scale = {30, 30},
                      .metadata = "<GDALMetadata><Item name=\"SCALE\" sample=\"1\" role=\"scale\">9</Item>"
                                  "<Item name=\"OFFSET\" sample=\"0\" role=\"offset\">-50</Item>"
                                  "<Item name=\"SCALE\" sample=\"0\" role=\"scale\">0.5</Item>"
                                  "<Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">ft</Item></GDALMetadata>"});
    assert_is_slope("map.tif", "", -50 * 0.3048, 0.5 * 0.3048);
    write_tiff(
        (tiff){.scale = {30, 30, 2}, .tie = {0, 0, 0, 5e5, 4e6, 7}, .keys = {{1024, 1}, {3072, 32611}, {4096, 5703}}});
    assert_is_slope("map.tif", "", 7, 2);
    write_tiff((tiff){.scale = {30, 30}, .keys = {{4099, 9003}}});
    assert_is_slope("map.tif", "", 0, 1200.0 / 3937);
    write_tiff((tiff){.scale = {30, 30}, .tie = {0, 0, 0, 5e5, 4e6}, .keys = {{1024, 1}, {3072, 32611}, {4096, 8228}}});
    assert_is_slope("map.tif", "", 0, 0.3048);
    write_tiff((tiff){
        .scale = {30, 30}, .tie = {0, 0, 0, 5e5, 4e6}, .keys = {{1024, 1}, {3072, 32611}, {4096, 5703}, {4099, 9003}}});
    assert_is_slope("map.tif", "", 0, 1200.0 / 3937);
}

static void a_nodata_value_and_a_mask_both_mark_voids(void **state) {
    write_tiff((tiff){.scale = {30, 30}, .nodata = "13", .has_mask = true});
    opened o;
    must_open(&o, "map.tif", "");
    assert_int_equal(lv_world_terrain(o.world)->void_count, ROWS + 1);
    assert_near(sample_of(&o, 0, 5), slope_at(1, 5), 10);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_heights),
        cmocka_unit_test(a_tiff_without_geo_tags_is_read_as_an_image),
        cmocka_unit_test(cell_sizes_are_converted_to_metres),
        cmocka_unit_test(heights_are_converted_to_metres),
        cmocka_unit_test(a_nodata_value_and_a_mask_both_mark_voids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
