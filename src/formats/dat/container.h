// One dat file: a directory of records, each stored as a chain of blocks.
// record.h parses them.
//
// The file is only ever read, and never locked, so the game may have it open too.
// Once open, everything here is safe from any number of threads.
#pragma once

#include "formats/dat/ids.h"
#include "formats/dat/reader.h"
#include "os/file.h"

enum { LV_DAT_MAX_RECORD_BYTES = 1 << 27 }; // after inflating. Holds a 4096 x 4096 texture twice over

typedef struct lv_dat lv_dat;

typedef enum lv_dat_role { LV_DAT_CELL, LV_DAT_PORTAL, LV_DAT_HIGHRES, LV_DAT_OTHER } lv_dat_role;

typedef struct lv_dat_info {
    lv_dat_role role;
    bool is_old; // from before June 2005
    uint32_t block_size, root;
    uint64_t size;
    uint32_t stated_size;
    uint32_t old_iteration;   // a modern file has a record for this
    size_t nodes, lost_nodes; // of the directory: those read and those damaged. Known only once the file is open
} lv_dat_info;

typedef struct lv_dat_entry {
    uint32_t id;
    uint32_t first_block; // file offset
    uint32_t stored_size;
    bool compressed;
} lv_dat_entry;

// Whether the file has the signature of a dat file, of any age.
bool lv_dat_has_signature(const lv_file *file);

// What the file holds, from its header alone.
bool lv_dat_identify(const char *path, lv_dat_info *facts, lv_error *err);

// Reads the directory and no record. Damage below the directory's root costs the records there, and one warning.
lv_dat *lv_dat_open(const char *path, lv_log log, lv_error *err);
void lv_dat_close(lv_dat *dat);

const char *lv_dat_path(const lv_dat *dat);
const lv_dat_info *lv_dat_get_info(const lv_dat *dat);

// Every entry, by ascending id.
const lv_dat_entry *lv_dat_entries(const lv_dat *dat, size_t *count);

// Those from `first` to `last`, both included.
const lv_dat_entry *lv_dat_entries_between(const lv_dat *dat, uint32_t first, uint32_t last, size_t *count);

// An entry of length zero counts as absent.
bool lv_dat_has(const lv_dat *dat, uint32_t id);

// Reads a record into the arena, inflated, and sets `in` to its first byte.
bool lv_dat_read(const lv_dat *dat, uint32_t id, lv_arena *arena, lv_reader *in, lv_error *err);
