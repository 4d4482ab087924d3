// The open dat files of a world, shared by everything that reads from them. Safe from any number of threads.
// A record that cannot be read gets one warning, however often it is asked for.
#pragma once

#include "core/hashmap.h"
#include "formats/dat/files.h"
#include "formats/dat/record.h"
#include "os/thread.h"

typedef struct lv_dat_database {
    lv_dat_files files; // the cell file is always there
    bool has_region;
    lv_dat_region region; // if there is none, it has the usual height table and nothing else
    lv_arena region_arena;
    lv_log log;
    lv_mutex *lock;
    lv_hashmap reported; // the faults that have had their warning
    lv_hashmap cached;   // by type and id

    struct lv_dat_database *parent; // of a borrowed one
} lv_dat_database;

// The caller closes it even on failure.
bool lv_dat_database_open(lv_dat_database *database, const char *path, bool no_highres, lv_log log, lv_error *err);
void lv_dat_database_close(lv_dat_database *database);

// One that shares another's files and kept records, and needs no closing. It tells `log` of a fault each time that it
// meets one.
lv_dat_database lv_dat_database_view(lv_dat_database *parent, lv_log log);

// Tells again of the lack of a portal file or a Region, for a borrowed library.
void lv_dat_database_check_region(lv_dat_database *view);

// Warns of a fault and of what it costs.
void lv_dat_database_report(lv_dat_database *database, const lv_error *why, const char *cost);

// Whether it has warned of any.
bool lv_dat_database_has_faults(lv_dat_database *database);

// Reads a record from whichever file holds its type. With no portal file, its records are quietly not there.
bool lv_dat_database_load(lv_dat_database *database, lv_dat_type type, uint32_t id, lv_arena *arena,
                          lv_dat_record *record);

// The same for a record that is needed again and again. It is kept until the library closes. NULL on failure.
const lv_dat_record *lv_dat_database_cached(lv_dat_database *database, lv_dat_type type, uint32_t id);

// Most landblocks have none, which is the same as an empty one.
lv_dat_landblock_info lv_dat_database_info(lv_dat_database *database, int bx, int by, lv_arena *arena);

// The kept levels of detail of a mesh, or NULL if it has none.
const lv_dat_degrade *lv_dat_database_levels(lv_dat_database *database, const lv_dat_gfx_obj *mesh);

// The kept mesh that a part collides by, which is its first level of detail if it has any. NULL if it cannot be read.
const lv_dat_gfx_obj *lv_dat_database_collision_mesh(lv_dat_database *database, uint32_t id);

// The kept shape of a room, or NULL.
const lv_dat_shape *lv_dat_database_shape(lv_dat_database *database, const lv_dat_env_cell *room);
