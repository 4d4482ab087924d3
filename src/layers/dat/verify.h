// `dat verify`: reads every record of a world's dat files to its last byte, decodes every image, and counts the faults.
//
//     lv_verify_report *report = malloc(sizeof *report);
//     if (report && lv_dat_verify("dats", &(lv_verify_options){0}, report, &err))
//         printf("%zu failures\n", lv_verify_count_failures(report));
//     free(report);
#pragma once

#include "formats/dat/files.h"

enum {
    LV_VERIFY_EXAMPLES = 5, // messages kept in each lv_verify_count
    LV_VERIFY_LINE = 240,   // bytes
};

typedef struct lv_verify_count {
    size_t count;
    char examples[LV_VERIFY_EXAMPLES][LV_VERIFY_LINE]; // those of the lowest ids, without any path
} lv_verify_count;

typedef struct lv_verified_type {
    size_t records;
    lv_verify_count failed;
    lv_verify_count incomplete; // valid, but referring to a missing record
    lv_verify_count expected;   // incomplete in the game's own files too
} lv_verified_type;

typedef struct lv_verified_file {
    char name[LV_VERIFY_LINE];    // without its folder. Empty if the world has no such file
    char failure[LV_VERIFY_LINE]; // empty if it could be opened
    lv_dat_info facts;
    uint32_t iteration;
    size_t entries, empty_entries;
    lv_verified_type types[LV_DAT_TYPES];
} lv_verified_file;

// This is too large for the stack.
typedef struct lv_verify_report {
    lv_verified_file files[LV_DAT_FILES];
} lv_verify_report;

// Zero is the default for each.
typedef struct lv_verify_options {
    bool no_highres;
    lv_log log;
    void (*progress)(void *user, double fraction); // of one file, on the caller's thread
    void *user;
} lv_verify_options;

// `path` is a folder or any one of the files. Runs on all cores. Fails if there is nothing to verify, or a file is not
// what its name says. Other damage goes into the report, which is the same from run to run.
bool lv_dat_verify(const char *path, const lv_verify_options *options, lv_verify_report *report, lv_error *err);

// Records that failed, directory nodes that were lost, and files that could not be opened.
size_t lv_verify_count_failures(const lv_verify_report *report);
