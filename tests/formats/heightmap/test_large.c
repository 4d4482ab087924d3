// Files that are large enough to be decoded, and to have their height range computed, on several threads.
#include <tiffio.h>

#include "support/maps.h"

enum { SIDE = 1100, TILE = 64, TILES = (SIDE + TILE - 1) / TILE };

// The lowest and highest heights are at the very first and very last samples.
static float height_at(int col, int row) {
    return col + row == 0 ? -7 : col + row == 2 * SIDE - 2 ? 5000 : (float)((3 * col + 7 * row) % 1000);
}

static void write_map(float sign) {
    TIFF *file = TIFFOpen("map.tif", "w");
    assert_that(file);
    TIFFSetField(file, TIFFTAG_IMAGEWIDTH, SIDE);
    TIFFSetField(file, TIFFTAG_IMAGELENGTH, SIDE);
    TIFFSetField(file, TIFFTAG_TILEWIDTH, TILE);
    TIFFSetField(file, TIFFTAG_TILELENGTH, TILE);
    TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(file, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    for (int tile = 0; tile < TILES * TILES; tile++) {
        float samples[TILE * TILE];
        for (int i = 0; i < TILE * TILE; i++)
            samples[i] = sign * height_at(tile % TILES * TILE + i % TILE, tile / TILES * TILE + i / TILE);
        assert_that(TIFFWriteEncodedTile(file, (uint32_t)tile, samples, sizeof samples) > 0);
    }
    TIFFClose(file);
}

static void every_tile_is_placed_correctly_and_the_height_range_is_found(void **state) {
    for (int sign = -1; sign <= 1; sign += 2) {
        write_map((float)sign);
        opened o;
        must_open(&o, "map.tif", "cell_size=1");
        for (int i = 0; i < SIDE * SIDE; i += 7)
            assert_near(sign * sample_of(&o, i % SIDE, i / SIDE), height_at(i % SIDE, i / SIDE), 0);
        double lowest, highest;
        lv_world_height_range(o.world, &lowest, &highest);
        assert_that(sign > 0 ? lowest == -7 && highest == 5000 : lowest == -5000 && highest == 7);
        lv_world_close(o.world);
    }
}

static void damage_is_refused_whichever_thread_decodes_it(void **state) {
    write_map(1);
    lv_bytes bytes = read_file("map.tif");
    for (size_t tenth = 1; tenth < 9; tenth++) {
        uint8_t *damaged = (uint8_t *)bytes.items + tenth * bytes.count / 10, original[64];
        memcpy(original, damaged, sizeof original);
        memset(damaged, 0xFF, sizeof original);
        write_file("damaged.tif", bytes.items, bytes.count);
        assert_not_opened("damaged.tif", "cell_size=1", "tile");
        memcpy(damaged, original, sizeof original);
    }
    free(bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tile_is_placed_correctly_and_the_height_range_is_found),
        cmocka_unit_test(damage_is_refused_whichever_thread_decodes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
