// The dat files of one world, with a cache of parsed records. This is the folder's main header.
//
//     lv_dat_database database;
//     if (lv_dat_database_open(&database, "Asheron's Call", false, log, err)) {
//         const lv_dat_record *record = lv_dat_database_cached(&database, LV_DAT_SETUP, 0x02000108);
//         if (record)
//             printf("%u parts\n", record->setup.part_count);
//     }
//     lv_dat_database_close(&database);
//
// A database is safe to use from any number of threads. An unreadable record gives one warning, however often it is
// requested.
//
// It is built on files.h (finding the files), container.h (a record's bytes) and record.h (parsing them). record.h says
// how to add a record type.
#pragma once

#include "core/hashmap.h"
#include "formats/dat/files.h"
#include "formats/dat/record.h"
#include "os/thread.h"

typedef struct lv_dat_database {
    lv_dat_files files; // the cell file is always open
    bool has_region;
    lv_dat_region region; // without a Region record, only the default height table is set
    lv_arena region_arena;
    lv_log log;
    lv_mutex *lock;
    lv_hashmap reported; // hashes of the faults that have been reported
    lv_hashmap cached;   // parsed records, by type and id

    struct lv_dat_database *parent; // NULL unless this is a view
} lv_dat_database;

// `path` is a folder or one of its dat files. The caller closes the database even on failure.
bool lv_dat_database_open(lv_dat_database *database, const char *path, bool no_highres, lv_log log, lv_error *err);
void lv_dat_database_close(lv_dat_database *database);

// Returns a view, which shares its parent's files and cache and needs no closing. A view reports a fault to `log` every
// time it meets one, even if the parent has reported it already.
lv_dat_database lv_dat_database_view(lv_dat_database *parent, lv_log log);

// Repeats the warning about a missing portal file or Region to the view's log.
void lv_dat_database_check_region(lv_dat_database *view);

// Warns of a fault and its consequence, such as "that mesh is left out".
void lv_dat_database_report(lv_dat_database *database, const lv_error *error, const char *consequence);

// Returns true if any fault has been reported.
bool lv_dat_database_has_faults(lv_dat_database *database);

// Parses a record from the file that holds its type, and warns on failure. If there is no portal file, loading one of
// its records fails without a warning.
bool lv_dat_database_load(lv_dat_database *database, lv_dat_type type, uint32_t id, lv_arena *arena,
                          lv_dat_record *record);

// Like lv_dat_database_load, but caches the record until the database is closed. Returns NULL on failure.
const lv_dat_record *lv_dat_database_cached(lv_dat_database *database, lv_dat_type type, uint32_t id);

// Loads a landblock's LandBlockInfo. Most landblocks have none, and then the result is empty.
lv_dat_landblock_info lv_dat_database_info(lv_dat_database *database, int bx, int by, lv_arena *arena);

// Returns a mesh's cached levels of detail (LODs), or NULL if it has none.
const lv_dat_degrade *lv_dat_database_levels(lv_dat_database *database, const lv_dat_gfx_obj *mesh);

// Returns the cached mesh that a part collides with: its first LOD if it has any, else itself. NULL if it is
// unreadable.
const lv_dat_gfx_obj *lv_dat_database_collision_mesh(lv_dat_database *database, uint32_t id);

// Returns a room's cached shape, or NULL.
const lv_dat_shape *lv_dat_database_shape(lv_dat_database *database, const lv_dat_env_cell *room);
