#include "formats/image/readers.h"

#include <string.h>

#include "formats/image/bytes.h"

enum { MAX_HEADER_BYTES = 4096 }; // a longer header is not recognised as a signature

typedef struct header {
    int64_t cols, rows, white;
    int channels;
    bool is_ascii;
} header;

static int peek(const lv_byte_cursor *in) {
    return in->at < in->size ? in->bytes[in->at] : -1;
}

static bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool read_number(lv_byte_cursor *in, int64_t *value) {
    for (bool in_comment = false; peek(in) >= 0; in->at++) {
        in_comment = peek(in) == '#' || (in_comment && peek(in) != '\n' && peek(in) != '\r');
        if (!in_comment && !is_space(peek(in)))
            break;
    }
    const size_t start = in->at;
    for (*value = 0; peek(in) >= '0' && peek(in) <= '9' && *value < INT32_MAX; in->at++)
        *value = 10 * *value + (peek(in) - '0');
    return in->at > start && (is_space(peek(in)) || peek(in) == '#' || peek(in) < 0);
}

// Leaves the cursor at the whitespace that ends the header.
static bool read_header(lv_byte_cursor *in, header *h) {
    in->at = in->size >= 3 && memcmp(in->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const uint32_t letter = lv_cursor_read(in, 1), digit = lv_cursor_read(in, 1);
    h->channels = digit == '3' || digit == '6' ? 3 : 1;
    h->is_ascii = digit == '2' || digit == '3';
    return letter == 'P' && (h->is_ascii || digit == '5' || digit == '6') && read_number(in, &h->cols) &&
           read_number(in, &h->rows) && read_number(in, &h->white);
}

bool lv_pnm_has_signature(const lv_file *file) {
    uint8_t start[MAX_HEADER_BYTES];
    return read_header(&(lv_byte_cursor){start, lv_file_read_at(file, 0, start, sizeof start), 0}, &(header){0});
}

static bool read_ascii(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    for (size_t i = 0, count = lv_raster_index(raster, 0, raster->rows); i < count; i++) {
        int64_t value;
        if (!read_number(in, &value) || (double)value > raster->white) {
            if (peek(in) < 0 && !value)
                return LV_FAIL(err, LV_ERROR_CORRUPT, "truncated: it has %zu of its %zu values", i, count);
            return LV_FAIL(err, LV_ERROR_CORRUPT, "byte %zu: expected a whole number from 0 to %g", in->at,
                           raster->white);
        }
        lv_raster_set(raster, i, (double)value);
    }
    return true;
}

static bool read_binary(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    const size_t size = lv_raster_area(raster) * lv_raster_pixel_bytes(raster);
    // One whitespace byte ends the header. A Windows program may have written CRLF, which makes the file a byte longer.
    const bool has_crlf = lv_cursor_read(in, 1) == '\r' && peek(in) == '\n' && in->size - in->at > size;
    const size_t start = in->at + has_crlf;
    in->at = start + size;
    if (!lv_cursor_check(in, err))
        return false;
    memcpy(raster->samples, in->bytes + start, size);
    lv_raster_from_order(raster, true);
    for (size_t i = 0, count = lv_raster_index(raster, 0, raster->rows); i < count; i++)
        if (lv_raster_get(raster, i) > raster->white)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "byte %zu: %g is above the header's highest value, %g",
                           start + i * lv_sample_bytes_of(raster->type), lv_raster_get(raster, i), raster->white);
    return true;
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    header h = {0};
    if (!read_header(in, &h) || h.white < 1 || h.white > UINT16_MAX)
        return LV_FAIL(
            err, LV_ERROR_WRONG_KIND,
            "byte %zu: not a PGM, which begins with P5 or P2, width, height, and a highest value up to 65535", in->at);
    if (!lv_raster_new(raster, h.cols, h.rows, h.channels, h.white > UINT8_MAX ? LV_SAMPLE_U16 : LV_SAMPLE_U8, err))
        return false;
    raster->white = (double)h.white;
    return (h.is_ascii ? read_ascii : read_binary)(in, raster, err);
}

bool lv_pnm_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_decode_whole_file(file, decode, raster, err);
}
