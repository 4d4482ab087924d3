#include "formats/image/readers.h"

#include <string.h>

#include "formats/image/bytes.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, ALPHA_HEADER = 56 }; // bytes
enum { PLAIN, RUNS_OF_8, RUNS_OF_4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };           // compressions
enum { END_OF_LINE, END_OF_IMAGE, JUMP };                                         // what follows a run of none

typedef struct bitmap {
    int64_t width, height; // a negative height means that the top row comes first
    int bits;
    uint32_t compression;
    uint32_t masks[4]; // red, green, blue, alpha
    uint8_t palette[256][3];
    uint32_t colours;
} bitmap;

bool lv_bmp_has_signature(const lv_file *file) {
    uint8_t start[FILE_HEADER + 4];
    if (lv_file_read_at(file, 0, start, sizeof start) != sizeof start || memcmp(start, "BM", 2) != 0)
        return false;
    const uint32_t header = lv_bytes_take(&(lv_byte_cursor){start, sizeof start, FILE_HEADER}, 4);
    return header == CORE_HEADER || (header >= INFO_HEADER && header <= 124 && header % 4 == 0);
}

static void read_masks(lv_byte_cursor *in, uint32_t header, bitmap *b) {
    const int given = b->compression == ALPHA_BIT_FIELDS ? 4
                      : b->compression == BIT_FIELDS     ? 3 + (header >= ALPHA_HEADER)
                                                         : 0;
    for (int i = 0; i < 3; i++)
        b->masks[i] = b->bits == 16 ? 0x7C00U >> 5 * i : 0xFF0000U >> 8 * i;
    for (int i = 0; i < given; i++)
        b->masks[i] = lv_bytes_take(in, 4);
}

// Leaves the cursor at the first pixel.
static bool read_header(lv_byte_cursor *in, bitmap *b, lv_error *err) {
    in->at = 10;
    const uint32_t first_pixel = lv_bytes_take(in, 4), header = lv_bytes_take(in, 4);
    const bool is_core = header == CORE_HEADER;
    b->width = (int32_t)lv_bytes_take(in, is_core ? 2 : 4);
    b->height = (int32_t)lv_bytes_take(in, is_core ? 2 : 4);
    in->at += 2; // planes
    b->bits = (int)lv_bytes_take(in, 2);
    if (!is_core) {
        b->compression = lv_bytes_take(in, 4);
        in->at += 12; // size and resolution
        b->colours = lv_bytes_take(in, 4);
        in->at += 4; // important colours
    }
    read_masks(in, header, b);
    const bool is_indexed = b->bits == 1 || b->bits == 2 || b->bits == 4 || b->bits == 8;
    const bool has_fields = b->compression == BIT_FIELDS || b->compression == ALPHA_BIT_FIELDS;
    if (!(b->compression == PLAIN && (is_indexed || b->bits == 24)) &&
        !((b->compression == PLAIN || has_fields) && (b->bits == 16 || b->bits == 32)) &&
        !(b->compression == RUNS_OF_8 && b->bits == 8) && !(b->compression == RUNS_OF_4 && b->bits == 4))
        return lv_bytes_check(in, err) &&
               LV_FAIL(err, LV_ERROR_UNSUPPORTED, "a BMP of %d bits a pixel with compression %u is not read", b->bits,
                       b->compression);
    b->colours = !is_indexed ? 0 : b->colours && b->colours < 1U << b->bits ? b->colours : 1U << b->bits;
    in->at = FILE_HEADER + header;
    for (uint32_t i = 0; i < b->colours; i++) {
        const uint32_t colour = lv_bytes_take(in, is_core ? 3 : 4);
        memcpy(b->palette[i], (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour}, 3);
    }
    if (!lv_bytes_check(in, err))
        return false;
    in->at = first_pixel;
    return first_pixel >= FILE_HEADER + header ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "byte 10: the BMP's pixels are said to start inside its header");
}

static bool put_index(const bitmap *b, uint32_t index, lv_raster *raster, int col, int row, lv_error *err) {
    if (index >= b->colours || row >= raster->rows)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the BMP is damaged in its row %d: %s", row,
                       row >= raster->rows ? "it has fewer rows" : "a colour is not in its palette");
    if (col < raster->cols) // some programs code a row's padding too
        memcpy(lv_raster_pixel(raster, col, row), b->palette[index], 3);
    return true;
}

// The index of pixel number `at` of those that are packed into a byte, from the high bits down.
static uint32_t unpack(uint32_t byte, int bits, int at) {
    return byte >> (8 - bits - at * bits % 8) & ((1U << bits) - 1);
}

static bool read_runs(lv_byte_cursor *in, const bitmap *b, lv_raster *raster, lv_error *err) {
    for (int col = 0, row = 0; row < raster->rows;) {
        const uint32_t repeats = lv_bytes_take(in, 1), code = lv_bytes_take(in, 1);
        if (!lv_bytes_check(in, err))
            return false;
        if (!repeats && code == END_OF_IMAGE)
            return true;
        if (!repeats && code <= JUMP) {
            col = code == JUMP ? col + (int)lv_bytes_take(in, 1) : 0;
            row += code == JUMP ? (int)lv_bytes_take(in, 1) : 1;
        }
        const size_t start = in->at;
        uint32_t byte = code;
        for (int i = 0; i < (int)(repeats ? repeats : code > JUMP ? code : 0); i++) {
            byte = !repeats && i * b->bits % 8 == 0 ? lv_bytes_take(in, 1) : byte;
            if (!put_index(b, unpack(byte, b->bits, i), raster, col++, row, err))
                return false;
        }
        in->at += (in->at - start) % 2;
        col = lv_clamp_int(col, 0, raster->cols);
    }
    return lv_bytes_check(in, err);
}

static uint8_t field(uint32_t pixel, uint32_t mask) {
    return mask ? lv_image_byte((double)(pixel & mask) / mask) : 0;
}

static bool read_rows(lv_byte_cursor *in, const bitmap *b, lv_raster *raster, lv_error *err) {
    const size_t start = in->at, stride = ((size_t)raster->cols * (size_t)b->bits + 31) / 32 * 4;
    for (int row = 0; row < raster->rows; row++) {
        in->at = start + stride * (size_t)row;
        uint8_t *to = lv_raster_pixel(raster, 0, row);
        uint32_t pixel = 0;
        for (int col = 0; col < raster->cols; col++) {
            pixel = col * b->bits % 8 == 0 ? lv_bytes_take(in, (b->bits + 7) / 8) : pixel;
            if (b->colours && !put_index(b, unpack(pixel, b->bits, col), raster, col, row, err))
                return false;
            for (int channel = 0; !b->colours && channel < raster->channels; channel++)
                *to++ = field(pixel, b->masks[channel]);
        }
        if (!lv_bytes_check(in, err))
            return false;
    }
    return true;
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    bitmap b = {0};
    if (!read_header(in, &b, err) ||
        !lv_raster_new(raster, b.width, b.height < 0 ? -b.height : b.height, b.masks[3] ? 4 : 3, LV_SAMPLE_U8, err) ||
        !lv_raster_check_claim(raster, in->size, err))
        return false;
    const bool has_runs = b.compression == RUNS_OF_8 || b.compression == RUNS_OF_4;
    if (!(has_runs ? read_runs : read_rows)(in, &b, raster, err))
        return false;
    lv_raster_flip(raster, false, b.height > 0);
    lv_raster_fix_blank_alpha(raster);
    return true;
}

bool lv_bmp_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_bytes_decode(file, decode, raster, err);
}
