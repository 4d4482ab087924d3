// The open dat files of a world, shared by everything that reads from them. Safe from any number of threads.
#pragma once

#include "base/map.h"
#include "base/thread.h"
#include "dat/files.h"

typedef struct lv_dat_library {
    lv_dat_files files;
    lv_log log;
    lv_mutex *lock;
    lv_map reported; // the records that have had their warning
} lv_dat_library;

// The caller closes it even on failure.
bool lv_dat_library_open(lv_dat_library *library, const char *path, lv_log log, lv_error *err);
void lv_dat_library_close(lv_dat_library *library);

// Warns that a record could not be read and what that costs, once however often it is asked for.
void lv_dat_library_report(lv_dat_library *library, uint32_t id, const lv_error *why, const char *cost);
