// A cursor over a file that has been read into memory, for the decoders in this folder. Reading past the end is safe,
// so a decoder needs to call lv_cursor_check only now and then.
#pragma once

#include <stdlib.h>

#include "image/raster.h"
#include "os/file.h"

typedef struct lv_byte_cursor {
    const uint8_t *bytes;
    size_t size, at; // `at` may pass the end, where every byte reads as zero
} lv_byte_cursor;

// Reads a little-endian integer of 1 to 4 bytes.
static inline uint32_t lv_cursor_read(lv_byte_cursor *in, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++, in->at++)
        value |= (uint32_t)(in->at < in->size ? in->bytes[in->at] : 0) << 8 * i;
    return value;
}

// Fails if the cursor has passed the end.
static inline bool lv_cursor_check(const lv_byte_cursor *in, lv_error *err) {
    return in->at <= in->size ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "truncated: the file ends at byte %zu, before the image does", in->size);
}

typedef bool lv_cursor_decoder(lv_byte_cursor *in, lv_raster *raster, lv_error *err);

// Reads the file into memory and calls `decode` with a cursor at its start.
static inline bool lv_decode_whole_file(const lv_file *file, lv_cursor_decoder *decode, lv_raster *raster,
                                        lv_error *err) {
    lv_bytes all = {0};
    const bool ok = lv_file_load(file, LV_RASTER_MAX_FILE, &all, err) &&
                    decode(&(lv_byte_cursor){(const uint8_t *)all.items, all.count, 0}, raster, err);
    free(all.items);
    return ok;
}
