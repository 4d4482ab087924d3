#include "formats/image/readers.h"

#include <string.h>

#include "formats/image/bytes.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, ALPHA_HEADER = 56 }; // bytes
enum { UNCOMPRESSED, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };              // compression methods
enum { END_OF_LINE, END_OF_IMAGE, DELTA }; // RLE escape codes, which follow a count of zero

typedef struct bmp_header {
    int64_t width, height; // a negative height means that the top row comes first
    int bits;
    uint32_t compression;
    uint32_t masks[4]; // red, green, blue, alpha
    uint8_t palette[256][3];
    uint32_t colours;
} bmp_header;

bool lv_bmp_has_signature(const lv_file *file) {
    uint8_t start[FILE_HEADER + 4];
    if (lv_file_read_at(file, 0, start, sizeof start) != sizeof start || memcmp(start, "BM", 2) != 0)
        return false;
    const uint32_t header_size = lv_cursor_read(&(lv_byte_cursor){start, sizeof start, FILE_HEADER}, 4);
    return header_size == CORE_HEADER || (header_size >= INFO_HEADER && header_size <= 124 && header_size % 4 == 0);
}

static void read_masks(lv_byte_cursor *in, uint32_t header_size, bmp_header *bmp) {
    const int mask_count = bmp->compression == ALPHA_BIT_FIELDS ? 4
                           : bmp->compression == BIT_FIELDS     ? 3 + (header_size >= ALPHA_HEADER)
                                                                : 0;
    for (int i = 0; i < 3; i++)
        bmp->masks[i] = bmp->bits == 16 ? 0x7C00U >> 5 * i : 0xFF0000U >> 8 * i;
    for (int i = 0; i < mask_count; i++)
        bmp->masks[i] = lv_cursor_read(in, 4);
}

// Leaves the cursor at the first pixel.
static bool read_header(lv_byte_cursor *in, bmp_header *bmp, lv_error *err) {
    in->at = 10;
    const uint32_t first_pixel = lv_cursor_read(in, 4), header_size = lv_cursor_read(in, 4);
    const bool is_core = header_size == CORE_HEADER;
    bmp->width = (int32_t)lv_cursor_read(in, is_core ? 2 : 4);
    bmp->height = (int32_t)lv_cursor_read(in, is_core ? 2 : 4);
    in->at += 2; // planes
    bmp->bits = (int)lv_cursor_read(in, 2);
    if (!is_core) {
        bmp->compression = lv_cursor_read(in, 4);
        in->at += 12; // size and resolution
        bmp->colours = lv_cursor_read(in, 4);
        in->at += 4; // important colours
    }
    read_masks(in, header_size, bmp);
    const bool is_indexed = bmp->bits == 1 || bmp->bits == 2 || bmp->bits == 4 || bmp->bits == 8;
    const bool has_fields = bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
    if (!(bmp->compression == UNCOMPRESSED && (is_indexed || bmp->bits == 24)) &&
        !((bmp->compression == UNCOMPRESSED || has_fields) && (bmp->bits == 16 || bmp->bits == 32)) &&
        !(bmp->compression == RLE8 && bmp->bits == 8) && !(bmp->compression == RLE4 && bmp->bits == 4))
        return lv_cursor_check(in, err) &&
               LV_FAIL(err, LV_ERROR_UNSUPPORTED, "a BMP of %d bits a pixel with compression %u is not read", bmp->bits,
                       bmp->compression);
    bmp->colours = !is_indexed ? 0 : bmp->colours && bmp->colours < 1U << bmp->bits ? bmp->colours : 1U << bmp->bits;
    in->at = FILE_HEADER + header_size;
    for (uint32_t i = 0; i < bmp->colours; i++) {
        const uint32_t colour = lv_cursor_read(in, is_core ? 3 : 4);
        memcpy(bmp->palette[i], (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour}, 3);
    }
    if (!lv_cursor_check(in, err))
        return false;
    in->at = first_pixel;
    return first_pixel >= FILE_HEADER + header_size ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "byte 10: the BMP's pixels are said to start inside its header");
}

static bool set_indexed_pixel(const bmp_header *bmp, uint32_t index, lv_raster *raster, int col, int row,
                              lv_error *err) {
    if (index >= bmp->colours || row >= raster->rows)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the BMP is damaged in its row %d: %s", row,
                       row >= raster->rows ? "it has fewer rows" : "a colour is not in its palette");
    if (col < raster->cols) // some programs encode a row's padding too
        memcpy(lv_raster_pixel(raster, col, row), bmp->palette[index], 3);
    return true;
}

// Returns the palette index of pixel `at`. Pixels are packed into a byte from the high bits down.
static uint32_t unpack_index(uint32_t byte, int bits, int at) {
    return byte >> (8 - bits - at * bits % 8) & ((1U << bits) - 1);
}

// Each pair of bytes is a count and a value to repeat. After a count of zero comes an escape code, or the number of
// literal pixels that follow, padded to an even number of bytes.
static bool read_rle(lv_byte_cursor *in, const bmp_header *bmp, lv_raster *raster, lv_error *err) {
    for (int col = 0, row = 0; row < raster->rows;) {
        const uint32_t repeats = lv_cursor_read(in, 1), code = lv_cursor_read(in, 1);
        if (!lv_cursor_check(in, err))
            return false;
        if (!repeats && code == END_OF_IMAGE)
            return true;
        if (!repeats && code <= DELTA) {
            col = code == DELTA ? col + (int)lv_cursor_read(in, 1) : 0;
            row += code == DELTA ? (int)lv_cursor_read(in, 1) : 1;
        }
        const size_t start = in->at;
        uint32_t byte = code;
        for (int i = 0; i < (int)(repeats ? repeats : code > DELTA ? code : 0); i++) {
            byte = !repeats && i * bmp->bits % 8 == 0 ? lv_cursor_read(in, 1) : byte;
            if (!set_indexed_pixel(bmp, unpack_index(byte, bmp->bits, i), raster, col++, row, err))
                return false;
        }
        in->at += (in->at - start) % 2;
        col = lv_clamp_int(col, 0, raster->cols);
    }
    return lv_cursor_check(in, err);
}

static uint8_t extract_channel(uint32_t pixel, uint32_t mask) {
    return mask ? lv_image_byte((double)(pixel & mask) / mask) : 0;
}

static bool read_rows(lv_byte_cursor *in, const bmp_header *bmp, lv_raster *raster, lv_error *err) {
    const size_t start = in->at, stride = ((size_t)raster->cols * (size_t)bmp->bits + 31) / 32 * 4;
    for (int row = 0; row < raster->rows; row++) {
        in->at = start + stride * (size_t)row;
        uint8_t *to = lv_raster_pixel(raster, 0, row);
        uint32_t pixel = 0;
        for (int col = 0; col < raster->cols; col++) {
            pixel = col * bmp->bits % 8 == 0 ? lv_cursor_read(in, (bmp->bits + 7) / 8) : pixel;
            if (bmp->colours && !set_indexed_pixel(bmp, unpack_index(pixel, bmp->bits, col), raster, col, row, err))
                return false;
            for (int channel = 0; !bmp->colours && channel < raster->channels; channel++)
                *to++ = extract_channel(pixel, bmp->masks[channel]);
        }
        if (!lv_cursor_check(in, err))
            return false;
    }
    return true;
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    bmp_header bmp = {0};
    if (!read_header(in, &bmp, err) ||
        !lv_raster_new(raster, bmp.width, bmp.height < 0 ? -bmp.height : bmp.height, bmp.masks[3] ? 4 : 3, LV_SAMPLE_U8,
                       err) ||
        !lv_raster_check_claim(raster, in->size, err))
        return false;
    const bool is_rle = bmp.compression == RLE8 || bmp.compression == RLE4;
    if (!(is_rle ? read_rle : read_rows)(in, &bmp, raster, err))
        return false;
    lv_raster_flip(raster, false, bmp.height > 0);
    lv_raster_fix_blank_alpha(raster);
    return true;
}

bool lv_bmp_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_decode_whole_file(file, decode, raster, err);
}
