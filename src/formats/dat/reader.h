// A bounds-checked cursor over one record. Fields are little-endian and packed.
//
// The reader remembers its first failure, after which all reads return zero. A parser can therefore follow the format's
// table from top to bottom and check for errors once:
//
//     lv_read_own_id(in);
//     palette->count = lv_read_u32(in);
//     palette->colours = lv_read_list(in, &palette->count, 4, sizeof *palette->colours);
//     for (uint32_t i = 0; i < palette->count; i++)
//         palette->colours[i] = lv_read_colour(in);
//     return lv_reader_finish(in, err);
#pragma once

#include <stdint.h>

#include "core/arena.h"
#include "core/error.h"
#include "image/image.h"
#include "math/vec.h"

typedef struct lv_reader {
    const uint8_t *bytes;
    size_t size, at;
    lv_arena *arena;  // for the lists that a parser returns
    const char *path; // of the file, for messages
    uint32_t id;      // of the record
    bool is_old;      // the file is from before June 2005, when many layouts were slightly different
    lv_error_code failure;
    char cause[120];
} lv_reader;

static inline bool lv_reader_ok(const lv_reader *in) {
    return in->failure == LV_OK;
}

// Records a failure at the current offset, unless the reader has already failed.
void lv_reader_fail(lv_reader *in, lv_error_code code, const char *format, ...) LV_PRINTF(3);

static inline void lv_reader_out_of_memory(lv_reader *in) {
    lv_reader_fail(in, LV_ERROR_MEMORY, "out of memory");
}

// Returns true if nothing failed and the record ends exactly here. The error names the file, record and offset.
bool lv_reader_finish(lv_reader *in, lv_error *err);

static inline uint16_t lv_le16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t lv_le32(const uint8_t *bytes) {
    return lv_le16(bytes) | (uint32_t)lv_le16(bytes + 2) << 16;
}

// Skips `count` items and returns a pointer to the first, or NULL on failure.
const uint8_t *lv_read_span(lv_reader *in, size_t count, size_t item_size);

uint8_t lv_read_u8(lv_reader *in);
uint16_t lv_read_u16(lv_reader *in);
uint32_t lv_read_u32(lv_reader *in);
float lv_read_f32(lv_reader *in);

// Reads a variable-length count of one, two or four bytes.
uint32_t lv_read_compressed_uint(lv_reader *in);

// These three fail on NaN and infinity. Skip unused fields instead of reading them, because they often hold junk.
float lv_read_finite(lv_reader *in);
lv_vec3 lv_read_vec3(lv_reader *in);
lv_transform lv_read_transform(lv_reader *in); // normalises the rotation

// These four turn NaN and infinity into zero. They are for values that may be junk, or that affect only a detail.
float lv_read_lenient(lv_reader *in);
double lv_read_lenient_f64(lv_reader *in);
lv_vec3 lv_read_lenient_vec3(lv_reader *in);
lv_sphere lv_read_sphere(lv_reader *in);

lv_rgba lv_read_colour(lv_reader *in);

// Reads the id that most records begin with, and fails if it is not the record's own.
void lv_read_own_id(lv_reader *in);

// Allocates a list of *count items in the arena, for the caller to fill. Each item takes at least `stored_size` bytes
// in the file. If the rest of the record is too short for that, or the reader has failed, *count becomes zero.
void *lv_read_list(lv_reader *in, uint32_t *count, size_t stored_size, size_t item_size);

// These allocate and read a list of *count integers, and check the count in the same way.
uint32_t *lv_read_u32_list(lv_reader *in, uint32_t *count);
uint16_t *lv_read_u16_list(lv_reader *in, uint32_t *count);

// Reads a u32 count of items that each take at least `stored_size` bytes. Returns 0 on failure.
uint32_t lv_read_count(lv_reader *in, size_t stored_size);

void lv_skip(lv_reader *in, size_t bytes);
void lv_skip_list(lv_reader *in, size_t item_size); // a u32 count and the items
void lv_skip_padding(lv_reader *in);                // to a multiple of 4 from the record's start
void lv_skip_old_padding(lv_reader *in);            // the same, but only in old files
void lv_skip_string(lv_reader *in);

// Copies as much of a string as fits. Each byte that is not printable ASCII becomes "?".
void lv_read_string(lv_reader *in, char *text, size_t size);

// Stored sizes of common fields.
enum { LV_VEC3_BYTES = 12, LV_SPHERE_BYTES = 16, LV_PLANE_BYTES = 16, LV_TRANSFORM_BYTES = 28 };

// ---- Instances, which landblocks, rooms and Scenes all store in the same way

enum { LV_DAT_PLACED_BYTES = 4 + LV_TRANSFORM_BYTES };

typedef struct lv_dat_placed {
    uint32_t model;         // a GfxObj or a Setup
    lv_transform transform; // in the cell file, x and y are from the landblock's south-west corner
} lv_dat_placed;

static inline lv_dat_placed lv_dat_read_placed(lv_reader *in) {
    const uint32_t model = lv_read_u32(in);
    return (lv_dat_placed){model, lv_read_transform(in)};
}

// Reads a u32 count and that many instances.
static inline lv_dat_placed *lv_dat_read_placed_list(lv_reader *in, uint32_t *count) {
    *count = lv_read_u32(in);
    lv_dat_placed *items = lv_read_list(in, count, LV_DAT_PLACED_BYTES, sizeof *items);
    for (uint32_t i = 0; i < *count; i++)
        items[i] = lv_dat_read_placed(in);
    return items;
}
