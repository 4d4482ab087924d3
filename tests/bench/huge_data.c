// Generates worlds that are too large for memory. Their hills are one square of noise, mirrored over and over.
#include <zlib.h>

#include "bench/bench.h"
#include "math/noise.h"
#include "support/maps.h"

enum { SQUARE = 4096, BLOCK = 256, HUGE_SIDE = 100000, SRTM_SIDE = 1201, SRTM_ACROSS = 20 };

static int mirror(int at, int side) {
    at %= 2 * side;
    return at < side ? at : 2 * side - 1 - at;
}

static void generate_row(void *square, int row) {
    for (int col = 0; col < SQUARE; col++)
        ((float *)square)[row * SQUARE + col] = (float)(1500 + 1500 * lv_noise_fractal(1, col / 700.0, row / 700.0, 9));
}

static float *make_square(void) {
    float *square = malloc(sizeof(float) * SQUARE * SQUARE);
    assert_that(square);
    lv_parallel_for(SQUARE, generate_row, square);
    return square;
}

static void halve(float *square, int side) {
    for (int at = 0; at < side * side / 4; at++) {
        const float *p = &square[at / (side / 2) * 2 * side + at % (side / 2) * 2];
        square[at] = (p[0] + p[1] + p[side] + p[side + 1]) / 4;
    }
}

// ---- Tiled, deflated GeoTIFFs of floats, in UTM

typedef struct tiff_level {
    const float *square;
    int square_side, side;
    int col, row; // of its first sample, in the hills
} tiff_level;

static void put_block(lv_bytes *out, const tiff_level *level, int col, int row) {
    static float samples[BLOCK * BLOCK];
    for (int i = 0; i < BLOCK * BLOCK; i++)
        samples[i] =
            rintf(64 * level->square[mirror(level->row + row + i / BLOCK, level->square_side) * level->square_side +
                                     mirror(level->col + col + i % BLOCK, level->square_side)]) /
            64;
    uLongf size = compressBound(sizeof samples);
    assert_that(LV_RESERVE(out, size + 1) &&
                compress2((Bytef *)out->items + out->count, &size, (const Bytef *)samples, sizeof samples, 1) == Z_OK);
    out->count += size;
}

static void put_tag(lv_bytes *out, int tag, int type, size_t count, size_t value) {
    put_number(out, (uint64_t)tag, 2);
    put_number(out, (uint64_t)type, 2);
    put_number(out, count, 4);
    put_number(out, value, 4);
}

// Blocks that are alike are stored once, so ten billion samples take 210 MB. `link` is where the directory's offset
// goes, and the result is where the next one's does.
static size_t put_level(lv_bytes *out, size_t link, const tiff_level *level, bool is_overview) {
    const size_t across = (size_t)(level->side + BLOCK - 1) / BLOCK, blocks = across * across;
    const size_t distinct = (size_t)lv_clamp(2.0 * level->square_side / BLOCK, 1, (double)across);
    size_t *starts = calloc(distinct * distinct + 1, sizeof *starts);
    assert_that(starts);
    for (size_t i = 0; i < distinct * distinct; i++) {
        starts[i] = out->count;
        put_block(out, level, (int)(i % distinct) * BLOCK, (int)(i / distinct) * BLOCK);
    }
    starts[distinct * distinct] = out->count;
    put_bytes(out, "", out->count % 2);
    const size_t offsets = out->count, sizes = offsets + 4 * blocks, place = sizes + 4 * blocks;
    for (size_t i = 0; i < 2 * blocks; i++) {
        const size_t *start = &starts[i % blocks / across % distinct * distinct + i % across % distinct];
        put_number(out, i < blocks ? *start : start[1] - *start, 4);
    }
    put_bytes(out, (double[]){24, 24, 0, 0, 0, 0, 300000 + 24.0 * level->col, 6000000 - 24.0 * level->row, 0}, 72);
    put_bytes(out, (uint16_t[]){1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 32633}, 32);
    memcpy(out->items + link, &(uint32_t){(uint32_t)out->count}, 4);
    const size_t side = (size_t)level->side;
    const size_t tags[][4] = {{254, 4, 1, is_overview},
                              {256, 4, 1, side},
                              {257, 4, 1, side},
                              {258, 3, 1, 32},
                              {259, 3, 1, 8},
                              {262, 3, 1, 1},
                              {277, 3, 1, 1},
                              {322, 3, 1, BLOCK},
                              {323, 3, 1, BLOCK},
                              {324, 4, blocks, blocks > 1 ? offsets : starts[0]},
                              {325, 4, blocks, blocks > 1 ? sizes : starts[1] - starts[0]},
                              {339, 3, 1, 3},
                              {33550, 12, 3, place},
                              {33922, 12, 6, place + 24},
                              {34735, 3, 16, place + 72}};
    put_number(out, LV_COUNT(tags), 2);
    for (size_t i = 0; i < LV_COUNT(tags); i++)
        put_tag(out, (int)tags[i][0], (int)tags[i][1], tags[i][2], tags[i][3]);
    put_number(out, 0, 4);
    free(starts);
    return out->count - 4;
}

static lv_bytes begin_tiff(void) {
    lv_bytes out = {0};
    put_bytes(&out, "II*\0\0\0\0", 8);
    return out;
}

const char *huge_geotiff(void) {
    if (lv_path_exists("huge.tif"))
        return "huge.tif";
    show_status("making ten billion samples");
    float *square = make_square();
    lv_bytes out = begin_tiff();
    size_t link = 4;
    for (tiff_level level = {square, SQUARE, HUGE_SIDE}; level.side > BLOCK / 2; level.side = (level.side + 1) / 2) {
        link = put_level(&out, link, &level, level.side < HUGE_SIDE);
        halve(square, level.square_side);
        level.square_side /= 2;
    }
    save_bytes("part", &out);
    assert_that(rename("part", "huge.tif") == 0);
    free(square);
    return "huge.tif";
}

// ---- 400 tiles

static void put_srtm(lv_bytes *out, const tiff_level *tile) {
    assert_that(LV_RESERVE(out, (size_t)2 * SRTM_SIDE * SRTM_SIDE));
    for (int i = 0; i < SRTM_SIDE * SRTM_SIDE; i++) {
        const int z = (int)tile->square[mirror(tile->row + i / SRTM_SIDE, SQUARE) * SQUARE +
                                        mirror(tile->col + i % SRTM_SIDE, SQUARE)];
        out->items[out->count++] = (char)(z >> 8);
        out->items[out->count++] = (char)z;
    }
}

const char *many_tiles(bool are_geotiffs) {
    const char *folder = are_geotiffs ? "geotiffs" : "srtm";
    if (lv_path_exists(folder))
        return folder;
    show_status("making 400 tiles");
    float *square = make_square();
    make_folder("parts");
    for (int i = 0; i < SRTM_ACROSS * SRTM_ACROSS; i++) {
        const int x = i % SRTM_ACROSS, y = i / SRTM_ACROSS;
        const tiff_level tile = {square, SQUARE, SRTM_SIDE, x * (SRTM_SIDE - 1), y * (SRTM_SIDE - 1)};
        lv_bytes out = are_geotiffs ? begin_tiff() : (lv_bytes){0};
        if (are_geotiffs)
            put_level(&out, 4, &tile, false);
        else
            put_srtm(&out, &tile);
        char path[64];
        snprintf(path, sizeof path, "parts/N%02dE%03d.%s", 49 - y, x, are_geotiffs ? "tif" : "hgt");
        save_bytes(path, &out);
    }
    assert_that(rename("parts", folder) == 0);
    free(square);
    return folder;
}
