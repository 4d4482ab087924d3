#include "formats/image/readers.h"

#include <string.h>

#include "formats/image/stb.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, ALPHA_HEADER = 56, V4_HEADER = 108 }; // bytes
enum { UNCOMPRESSED, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 }; // compression methods
enum { END_OF_LINE, END_OF_IMAGE, DELTA };                           // RLE escape codes, which follow a count of zero

typedef struct bmp_header {
    int64_t width, height; // a negative height means that the top row comes first
    int bits;
    uint32_t compression;
    uint32_t masks[4];       // red, green, blue, alpha
    uint8_t palette[256][4]; // as stored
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
    for (uint32_t i = 0; i < bmp->colours; i++)
        lv_put_little_endian(bmp->palette[i], lv_cursor_read(in, is_core ? 3 : 4), 3);
    if (!lv_cursor_check(in, err))
        return false;
    in->at = first_pixel;
    return first_pixel >= FILE_HEADER + header_size ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "byte 10: the BMP's pixels are said to start inside its header");
}

static size_t row_bytes(const lv_raster *raster, int bits) {
    return ((size_t)raster->cols * (size_t)bits + 7) / 8;
}

static size_t row_stride(const lv_raster *raster, int bits) {
    return (row_bytes(raster, bits) + 3) / 4 * 4;
}

// Returns the palette index of pixel `at`. Pixels are packed into a byte from the high bits down.
static uint8_t unpack_index(uint32_t byte, int bits, int at) {
    return (uint8_t)(byte >> (8 - bits - at * bits % 8) & ((1U << bits) - 1));
}

// stb_image has no RLE, and GDAL's refuses the files that ImageMagick writes. Each pair of bytes is a count and a value
// to repeat. After a count of zero comes an escape code, or the number of literal pixels that follow, padded to an even
// number of bytes.
static bool expand_rle(lv_byte_cursor *in, int bits, const lv_raster *raster, uint8_t *indices, lv_error *err) {
    for (int col = 0, row = 0; row < raster->rows && in->at <= in->size;) {
        const uint32_t repeats = lv_cursor_read(in, 1), code = lv_cursor_read(in, 1);
        if (!repeats && code == END_OF_IMAGE)
            break;
        if (!repeats && code <= DELTA) {
            col = code == DELTA ? col + (int)lv_cursor_read(in, 1) : 0;
            row += code == DELTA ? (int)lv_cursor_read(in, 1) : 1;
        }
        const size_t start = in->at;
        uint32_t byte = code;
        for (int i = 0; i < (int)(repeats ? repeats : code > DELTA ? code : 0); i++, col++) {
            byte = !repeats && i * bits % 8 == 0 ? lv_cursor_read(in, 1) : byte;
            if (col < raster->cols) // some programs encode a row's padding too
                indices[row_stride(raster, 8) * (size_t)row + (size_t)col] = unpack_index(byte, bits, i);
        }
        in->at += (in->at - start) % 2;
        col = lv_clamp_int(col, 0, raster->cols);
    }
    return lv_cursor_check(in, err);
}

// Indices become one byte each.
static bool copy_rows(lv_byte_cursor *in, const bmp_header *bmp, const lv_raster *raster, uint8_t *to, lv_error *err) {
    const size_t stride = row_stride(raster, bmp->bits), start = in->at;
    in->at += stride * (size_t)(raster->rows - 1) + row_bytes(raster, bmp->bits);
    if (!lv_cursor_check(in, err))
        return false;
    if (bmp->bits >= 8)
        memcpy(to, in->bytes + start, in->at - start);
    for (size_t row = 0; bmp->bits < 8 && row < (size_t)raster->rows; row++)
        for (int col = 0; col < raster->cols; col++)
            to[row_stride(raster, 8) * row + (size_t)col] =
                unpack_index(in->bytes[start + stride * row + (size_t)(col * bmp->bits / 8)], bmp->bits, col);
    return true;
}

static bool check_indices(const bmp_header *bmp, const lv_raster *raster, const uint8_t *indices, lv_error *err) {
    for (int row = 0; bmp->colours && row < raster->rows; row++, indices += row_stride(raster, 8))
        for (int col = 0; col < raster->cols; col++)
            if (indices[col] >= bmp->colours)
                return LV_FAIL(err, LV_ERROR_CORRUPT,
                               "the BMP is damaged in its row %d: a colour is not in its palette", row);
    return true;
}

// stb_image takes at most 8 bits of a channel.
static uint32_t top_of_mask(uint32_t mask) {
    while (__builtin_popcount(mask) > 8)
        mask &= mask - 1;
    return mask;
}

// A version 4 header, and a palette of all 256 colours if there is any.
static void write_plain_header(const bmp_header *bmp, int bits, size_t size, uint8_t *to) {
    const uint32_t fields[][2] = {{0, 'B' | 'M' << 8},
                                  {10, (uint32_t)size},
                                  {14, V4_HEADER},
                                  {18, (uint32_t)bmp->width},
                                  {22, (uint32_t)bmp->height},
                                  {26, 1 | (uint32_t)bits << 16},
                                  {30, bits == 16 || bits == 32 ? BIT_FIELDS : UNCOMPRESSED}};
    for (size_t i = 0; i < LV_COUNT(fields); i++)
        lv_put_little_endian(to + fields[i][0], fields[i][1], 4);
    for (size_t i = 0; i < 4; i++)
        lv_put_little_endian(to + FILE_HEADER + INFO_HEADER + 4 * i, top_of_mask(bmp->masks[i]), 4);
    memcpy(to + FILE_HEADER + V4_HEADER, bmp->palette, size - FILE_HEADER - V4_HEADER);
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    bmp_header bmp = {0};
    if (!read_header(in, &bmp, err) ||
        !lv_raster_new(raster, bmp.width, bmp.height < 0 ? -bmp.height : bmp.height, bmp.masks[3] ? 4 : 3, LV_SAMPLE_U8,
                       err) ||
        !lv_raster_check_claim(raster, in->size, err))
        return false;
    const int bits = bmp.colours ? 8 : bmp.bits;
    const size_t header_size = FILE_HEADER + V4_HEADER + (bmp.colours ? sizeof bmp.palette : 0);
    const size_t size = header_size + row_stride(raster, bits) * (size_t)raster->rows;
    uint8_t *plain = calloc(size, 1);
    if (!plain)
        return lv_out_of_memory(err);
    write_plain_header(&bmp, bits, header_size, plain);
    uint8_t *pixels = plain + header_size;
    const bool is_rle = bmp.compression == RLE8 || bmp.compression == RLE4;
    const bool ok =
        (is_rle ? expand_rle(in, bmp.bits, raster, pixels, err) : copy_rows(in, &bmp, raster, pixels, err)) &&
        check_indices(&bmp, raster, pixels, err) && lv_stb_decode(plain, size, raster, err);
    free(plain);
    return ok;
}

bool lv_bmp_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_decode_whole_file(file, decode, raster, err);
}
