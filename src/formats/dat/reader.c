#include "formats/dat/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void lv_reader_fail(lv_reader *in, lv_error_code code, const char *format, ...) {
    if (!lv_reader_ok(in))
        return;
    in->failure = code;
    va_list args;
    va_start(args, format);
    vsnprintf(in->cause, sizeof in->cause, format, args);
    va_end(args);
}

bool lv_reader_finish(lv_reader *in, lv_error *err) {
    if (in->at != in->size)
        lv_reader_fail(in, LV_ERROR_CORRUPT, "%zu bytes are left over", in->size - in->at);
    return lv_reader_ok(in) ||
           LV_FAIL(err, in->failure, "%s: record 0x%08X, offset %zu: %s", in->path, in->id, in->at, in->cause);
}

static bool has_space(const lv_reader *in, size_t count, size_t item_size) {
    return !item_size || count <= (in->size - in->at) / item_size;
}

const uint8_t *lv_read_span(lv_reader *in, size_t count, size_t item_size) {
    if (!has_space(in, count, item_size))
        lv_reader_fail(in, LV_ERROR_CORRUPT, "the record ends too soon");
    if (!lv_reader_ok(in))
        return NULL;
    const uint8_t *first = in->bytes + in->at;
    in->at += count * item_size;
    return first;
}

uint8_t lv_read_u8(lv_reader *in) {
    const uint8_t *bytes = lv_read_span(in, 1, 1);
    return bytes ? *bytes : 0;
}

uint16_t lv_read_u16(lv_reader *in) {
    const uint8_t *bytes = lv_read_span(in, 1, 2);
    return bytes ? lv_le16(bytes) : 0;
}

uint32_t lv_read_u32(lv_reader *in) {
    const uint8_t *bytes = lv_read_span(in, 1, 4);
    return bytes ? lv_le32(bytes) : 0;
}

float lv_read_f32(lv_reader *in) {
    const uint32_t bits = lv_read_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint32_t lv_read_compressed_uint(lv_reader *in) {
    const uint32_t first = lv_read_u8(in);
    if (first < 0x80)
        return first;
    const uint32_t high = (first & 0x3F) << 8 | lv_read_u8(in);
    return first < 0xC0 ? high : high << 16 | lv_read_u16(in);
}

float lv_read_finite(lv_reader *in) {
    const float value = lv_read_f32(in);
    if (isfinite(value))
        return value;
    in->at -= sizeof value;
    lv_reader_fail(in, LV_ERROR_CORRUPT, "a number is not finite");
    return 0;
}

lv_vec3 lv_read_vec3(lv_reader *in) {
    lv_vec3 v;
    v.x = lv_read_finite(in);
    v.y = lv_read_finite(in);
    v.z = lv_read_finite(in);
    return v;
}

lv_transform lv_read_transform(lv_reader *in) {
    const lv_vec3 origin = lv_read_vec3(in);
    const double w = lv_read_finite(in);
    const lv_vec3 axis = lv_read_vec3(in);
    return (lv_transform){origin, lv_quat_normalise((lv_quat){w, axis.x, axis.y, axis.z})};
}

float lv_read_lenient(lv_reader *in) {
    const float value = lv_read_f32(in);
    return isfinite(value) ? value : 0;
}

double lv_read_lenient_f64(lv_reader *in) {
    const uint64_t low = lv_read_u32(in);
    const uint64_t bits = low | (uint64_t)lv_read_u32(in) << 32;
    double value;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : 0;
}

lv_vec3 lv_read_lenient_vec3(lv_reader *in) {
    lv_vec3 v;
    v.x = lv_read_lenient(in);
    v.y = lv_read_lenient(in);
    v.z = lv_read_lenient(in);
    return v;
}

lv_sphere lv_read_sphere(lv_reader *in) {
    const lv_vec3 centre = lv_read_lenient_vec3(in);
    return (lv_sphere){centre, lv_read_lenient(in)};
}

lv_rgba lv_read_colour(lv_reader *in) {
    const uint32_t argb = lv_read_u32(in);
    return (lv_rgba){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, (uint8_t)(argb >> 24)};
}

void lv_read_own_id(lv_reader *in) {
    const uint32_t id = lv_read_u32(in);
    if (id != in->id)
        lv_reader_fail(in, LV_ERROR_CORRUPT, "it begins with another id, 0x%08X", id);
}

static uint32_t check_count(lv_reader *in, uint32_t count, size_t stored_size) {
    if (!has_space(in, count, stored_size))
        lv_reader_fail(in, LV_ERROR_CORRUPT, "a count of %u is more than the record can hold", count);
    return lv_reader_ok(in) ? count : 0;
}

void *lv_read_list(lv_reader *in, uint32_t *count, size_t stored_size, size_t item_size) {
    *count = check_count(in, *count, stored_size);
    void *items = lv_arena_alloc(in->arena, *count, item_size);
    if (!items) {
        lv_reader_out_of_memory(in);
        *count = 0;
    }
    return items;
}

uint32_t *lv_read_u32_list(lv_reader *in, uint32_t *count) {
    uint32_t *ids = lv_read_list(in, count, sizeof *ids, sizeof *ids);
    for (uint32_t i = 0; i < *count; i++)
        ids[i] = lv_read_u32(in);
    return ids;
}

uint16_t *lv_read_u16_list(lv_reader *in, uint32_t *count) {
    uint16_t *words = lv_read_list(in, count, sizeof *words, sizeof *words);
    for (uint32_t i = 0; i < *count; i++)
        words[i] = lv_read_u16(in);
    return words;
}

uint32_t lv_read_count(lv_reader *in, size_t stored_size) {
    return check_count(in, lv_read_u32(in), stored_size);
}

void lv_skip(lv_reader *in, size_t bytes) {
    lv_read_span(in, bytes, 1);
}

void lv_skip_list(lv_reader *in, size_t item_size) {
    lv_read_span(in, lv_read_count(in, item_size), item_size);
}

void lv_skip_padding(lv_reader *in) {
    lv_skip(in, (4 - in->at % 4) % 4);
}

void lv_skip_old_padding(lv_reader *in) {
    if (in->is_old)
        lv_skip_padding(in);
}

void lv_read_string(lv_reader *in, char *text, size_t size) {
    const uint16_t short_length = lv_read_u16(in);
    const uint32_t length = short_length == 0xFFFF ? lv_read_u32(in) : short_length;
    const uint8_t *bytes = lv_read_span(in, length, 1);
    size_t at = 0;
    for (; bytes && at < length && at + 1 < size && bytes[at]; at++)
        text[at] = bytes[at] >= ' ' && bytes[at] <= '~' ? (char)bytes[at] : '?';
    text[at] = '\0';
    lv_skip_padding(in);
}

void lv_skip_string(lv_reader *in) {
    lv_read_string(in, &(char){0}, 1);
}
