// Writes small dat files, and the fields of records, byte by byte from the format's tables.
#pragma once

#include "formats/dat/container.h"

typedef struct record {
    uint32_t id;
    bool compressed;
    LV_ARRAY(uint8_t) bytes;
} record;

// Selects the format from before June 2005 for all later files and records.
void write_old_format(bool is_old);
bool is_writing_old_format(void);

// A record that begins with its id.
record new_record(uint32_t id);

void put_u8(record *r, unsigned value);
void put_u16(record *r, unsigned value);
void put_u32(record *r, uint32_t value);
void put_f32(record *r, double value);
void put_vec3(record *r, lv_vec3 v);
void put_frame(record *r, lv_vec3 origin, double heading);
void put_span(record *r, const uint8_t *bytes, size_t count);
void put_junk(record *r, size_t count); // 0xCD, as real files have in unused fields
void put_padding(record *r);
void put_old_padding(record *r);
void put_string(record *r, const char *text);
void put_tag(record *r, const char *name); // of a BSP node

// A cursor at the record's start.
lv_reader reader_of(const record *r, lv_arena *arena);

// Offsets in a file written by write_dat.
enum { DAT_BLOCK = 256, DAT_FIRST_BLOCK = 0x400, DAT_SIZE_AT = 0x148, DAT_ROOT_AT = 0x160 };

// Writes a dat file, and frees the records. They are listed in the order given, so the directory is sorted only if they
// are. The first record starts at DAT_FIRST_BLOCK, and the other blocks of each chain are in reverse order.
void write_dat(const char *path, lv_dat_role role, record *records, size_t count);

// The same with the game's block sizes, and each chain's blocks in order.
void write_tidy_dat(const char *path, lv_dat_role role, record *records, size_t count);

#define WRITE_DAT(path, role, ...)                                                                                     \
    write_dat(path, role, (record[]){__VA_ARGS__}, sizeof((record[]){__VA_ARGS__}) / sizeof(record))

void set_u32(uint8_t *bytes, size_t offset, uint32_t value);
uint32_t peek_u32(const char *path, size_t offset);
void poke_u32(const char *path, size_t offset, uint32_t value);
