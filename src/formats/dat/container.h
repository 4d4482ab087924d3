// One dat file: a directory of records, each stored as a chain of blocks. This header gives a record's bytes, and
// record.h parses them.
//
//     lv_dat *dat = lv_dat_open("client_portal.dat", log, err);
//     lv_arena arena = {0};
//     lv_reader in;
//     if (dat && lv_dat_read(dat, 0x02000108, &arena, &in, err))
//         printf("%zu bytes\n", in.size);
//     lv_arena_free(&arena);
//     lv_dat_close(dat);
//
// The file is never written or locked, so the game may have it open too. An open file is safe to use from any number of
// threads.
#pragma once

#include "formats/dat/ids.h"
#include "formats/dat/reader.h"
#include "os/file.h"

enum { LV_DAT_MAX_RECORD_BYTES = 1 << 27 }; // when decompressed; twice the size of a 4096 x 4096 texture

typedef struct lv_dat lv_dat;

typedef enum lv_dat_role { LV_DAT_CELL, LV_DAT_PORTAL, LV_DAT_HIGHRES, LV_DAT_OTHER } lv_dat_role;

typedef struct lv_dat_info {
    lv_dat_role role;
    bool is_old;               // the file has the format that was used before June 2005
    uint32_t block_size, root; // bytes; and the file offset of the directory's root node
    uint64_t size;             // of the file, in bytes
    uint32_t stated_size;      // according to the header
    uint32_t old_iteration;    // in old files only; a modern file has an iteration record instead
    size_t nodes, lost_nodes;  // directory nodes that were read, and that were damaged. Only lv_dat_open counts them
} lv_dat_info;

typedef struct lv_dat_entry {
    uint32_t id;
    uint32_t first_block; // file offset
    uint32_t stored_size;
    bool compressed;
} lv_dat_entry;

// Returns true if the file has the signature of an old or a modern dat file.
bool lv_dat_has_signature(const lv_file *file);

// Fills in `info` from the file's header alone.
bool lv_dat_identify(const char *path, lv_dat_info *info, lv_error *err);

// Reads the directory, but no records. A damaged directory node below the root loses the records under it, and all such
// damage gives one warning. Returns NULL on failure.
lv_dat *lv_dat_open(const char *path, lv_log log, lv_error *err);
void lv_dat_close(lv_dat *dat);

const char *lv_dat_path(const lv_dat *dat);
const lv_dat_info *lv_dat_get_info(const lv_dat *dat);

// Returns all entries, in ascending order of id.
const lv_dat_entry *lv_dat_entries(const lv_dat *dat, size_t *count);

// Returns the entries with ids from `first` to `last` inclusive.
const lv_dat_entry *lv_dat_entries_between(const lv_dat *dat, uint32_t first, uint32_t last, size_t *count);

// Returns the entries of a landblock's rooms, in the cell file.
static inline const lv_dat_entry *lv_dat_room_entries(const lv_dat *cell, int bx, int by, size_t *count) {
    return lv_dat_entries_between(cell, lv_dat_cell_file_id(bx, by, LV_DAT_FIRST_ROOM),
                                  lv_dat_cell_file_id(bx, by, LV_DAT_LAST_ROOM), count);
}

// An entry of length zero counts as absent.
bool lv_dat_has(const lv_dat *dat, uint32_t id);

// Reads a record into the arena, decompresses it if necessary, and points `in` at its first byte.
bool lv_dat_read(const lv_dat *dat, uint32_t id, lv_arena *arena, lv_reader *in, lv_error *err);
