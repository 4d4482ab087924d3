// A cursor over a file that has been read whole.
#pragma once

#include <stdlib.h>

#include "image/raster.h"
#include "os/file.h"

typedef struct lv_byte_cursor {
    const uint8_t *bytes;
    size_t size, at; // `at` goes on past the end, where every byte reads as zero
} lv_byte_cursor;

// A little-endian number of 1 to 4 bytes.
static inline uint32_t lv_bytes_take(lv_byte_cursor *in, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++, in->at++)
        value |= (uint32_t)(in->at < in->size ? in->bytes[in->at] : 0) << 8 * i;
    return value;
}

// Fails if anything has been taken from past the end.
static inline bool lv_bytes_check(const lv_byte_cursor *in, lv_error *err) {
    return in->at <= in->size ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "truncated: the file ends at byte %zu, before the picture does", in->size);
}

typedef bool lv_bytes_decoder(lv_byte_cursor *in, lv_raster *raster, lv_error *err);

static inline bool lv_bytes_decode(const lv_file *file, lv_bytes_decoder *decode, lv_raster *raster, lv_error *err) {
    lv_bytes all = {0};
    const bool ok = lv_file_load(file, LV_RASTER_MAX_FILE, &all, err) &&
                    decode(&(lv_byte_cursor){(const uint8_t *)all.items, all.count, 0}, raster, err);
    free(all.items);
    return ok;
}
