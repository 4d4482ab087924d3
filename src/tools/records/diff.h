// What has changed between two versions of the dat files.
//
//     static bool print(void *out, const lv_dat_difference *difference, lv_error *err) { ... }
//     ...
//     ok = lv_dat_diff(&old_files, &new_files, &(lv_dat_diff_options){.visit = print, .context = stdout}, &err);
//
// Records are compared by their bytes, when decompressed. Where they lie in a file does not matter.
#pragma once

#include "tools/records/fields.h"
#include "tools/records/sweep.h"

typedef enum lv_dat_difference_kind { LV_RECORD_ADDED, LV_RECORD_REMOVED, LV_RECORD_CHANGED } lv_dat_difference_kind;

// "added", "removed" or "changed".
const char *lv_dat_difference_name(lv_dat_difference_kind kind);

enum { LV_DETAIL_SIZE = 1024 };

typedef struct lv_dat_difference {
    uint32_t id;
    lv_dat_role role;
    lv_dat_type type;
    lv_dat_difference_kind kind;
    const char *detail; // in words. It is valid only during the visit
} lv_dat_difference;

typedef struct lv_dat_diff_options {
    bool skips[LV_DAT_FILES];
    bool (*visit)(void *context, const lv_dat_difference *difference, lv_error *err);
    void *context;
    lv_monitor monitor;
} lv_dat_diff_options;

// Visits the differences file by file, in order of id, on the caller's thread. A file that only one version has counts
// as empty in the other. A record that cannot be read counts as changed, unless the two are the same file.
bool lv_dat_diff(const lv_dat_files *before, const lv_dat_files *after, const lv_dat_diff_options *options,
                 lv_error *err);
