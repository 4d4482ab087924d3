// A cursor over one record. It checks every read and remembers the first failure, after which all reads give zero,
// so a parser can follow the format's table from top to bottom and check once, with lv_reader_finish.
// Fields are little-endian and packed.
#pragma once

#include <stdint.h>

#include "core/arena.h"
#include "core/error.h"
#include "image/image.h"
#include "math/vec.h"

typedef struct lv_reader {
    const uint8_t *bytes;
    size_t size, at;
    lv_arena *arena;  // where a parser puts the lists that it keeps
    const char *path; // of the file, for messages
    uint32_t id;      // of the record
    bool is_old;      // it is from a file of before June 2005, where many layouts differ a little
    lv_error_code failure;
    char cause[120];
} lv_reader;

static inline bool lv_reader_ok(const lv_reader *in) {
    return in->failure == LV_OK;
}

// Fails at the present offset, unless it has failed already.
void lv_reader_fail(lv_reader *in, lv_error_code code, const char *format, ...) LV_PRINTF(3);

static inline void lv_reader_out_of_memory(lv_reader *in) {
    lv_reader_fail(in, LV_ERROR_MEMORY, "out of memory");
}

// True if nothing failed and the record ended exactly here. The error names file, record and offset.
bool lv_reader_finish(lv_reader *in, lv_error *err);

static inline uint16_t lv_le16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t lv_le32(const uint8_t *bytes) {
    return lv_le16(bytes) | (uint32_t)lv_le16(bytes + 2) << 16;
}

// Steps over `count` items and returns the first, or NULL on failure.
const uint8_t *lv_read_span(lv_reader *in, size_t count, size_t item_size);

uint8_t lv_read_u8(lv_reader *in);
uint16_t lv_read_u16(lv_reader *in);
uint32_t lv_read_u32(lv_reader *in);
float lv_read_f32(lv_reader *in);

// The compressed count of one, two or four bytes.
uint32_t lv_read_cuint(lv_reader *in);

// These three are for values that get used, so they fail on NaN and infinity. Unused fields hold junk: skip those.
float lv_read_finite(lv_reader *in);
lv_vec3 lv_read_vec3(lv_reader *in);
lv_transform lv_read_transform(lv_reader *in); // the rotation comes back normalised

// These three are for values that may be junk, or that spoil only a detail. NaN and infinity become zero.
float lv_read_loose(lv_reader *in);
lv_vec3 lv_read_loose_vec3(lv_reader *in);
lv_sphere lv_read_sphere(lv_reader *in);

lv_rgba lv_read_colour(lv_reader *in);

// The id with which most records begin. Fails if it is another record's.
void lv_read_own_id(lv_reader *in);

// Room in the arena for a list that the record says has *count items, each at least `stored_size` bytes in the file.
// If the rest of the record cannot hold so many, or anything has failed, *count becomes zero.
void *lv_read_list(lv_reader *in, uint32_t *count, size_t stored_size, size_t item_size);

// `count` ids, or 16-bit words, with the same treatment of the count.
uint32_t *lv_read_ids(lv_reader *in, uint32_t *count);
uint16_t *lv_read_words(lv_reader *in, uint32_t *count);

// A u32 count of items that are each at least `stored_size` bytes. Zero on failure.
uint32_t lv_read_count(lv_reader *in, size_t stored_size);

void lv_skip(lv_reader *in, size_t bytes);
void lv_skip_list(lv_reader *in, size_t item_size); // a u32 count and the items
void lv_skip_padding(lv_reader *in);                // to a multiple of 4 from the record's start
void lv_skip_old_padding(lv_reader *in);            // the same, where only the old files have any
void lv_skip_string(lv_reader *in);

// Stored sizes of common fields.
enum { LV_VEC3_BYTES = 12, LV_SPHERE_BYTES = 16, LV_PLANE_BYTES = 16, LV_TRANSFORM_BYTES = 28 };

// A model and where it stands: the piece that landblocks, rooms and Scenes list their contents with.

enum { LV_DAT_PLACED_BYTES = 4 + LV_TRANSFORM_BYTES };

typedef struct lv_dat_placed {
    uint32_t model;         // a GfxObj or a Setup
    lv_transform transform; // in the cell file, x and y are from the landblock's south-west corner
} lv_dat_placed;

static inline lv_dat_placed lv_dat_read_placed(lv_reader *in) {
    const uint32_t model = lv_read_u32(in);
    return (lv_dat_placed){model, lv_read_transform(in)};
}

// A u32 count and the items.
static inline lv_dat_placed *lv_dat_read_placed_list(lv_reader *in, uint32_t *count) {
    *count = lv_read_u32(in);
    lv_dat_placed *items = lv_read_list(in, count, LV_DAT_PLACED_BYTES, sizeof *items);
    for (uint32_t i = 0; i < *count; i++)
        items[i] = lv_dat_read_placed(in);
    return items;
}
