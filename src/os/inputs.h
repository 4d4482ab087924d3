// The files that something was made from, and how each stood at the time, so that a change can be noticed.
#pragma once

#include "core/hashmap.h"
#include "os/file.h"

// Differs whenever a file has been written or replaced. Zero for one that is not there.
typedef uint64_t lv_stamp;

lv_stamp lv_stamp_of(const char *path);

typedef struct lv_input_file {
    lv_stamp stamp;
    lv_error *fault; // why it could not be used though it is there, or NULL
    char path[];
} lv_input_file;

// Zero is the empty list. The next four functions also accept NULL, and then record nothing.
// One thread at a time.
typedef struct lv_inputs {
    LV_ARRAY(lv_input_file *) files;
    lv_hashmap by_path;
} lv_inputs;

// Take the stamp before reading the file, or a change during the read would be missed. A file that was looked for and
// is not there counts too. The first stamp of a path stands. False when memory ran out.
bool lv_inputs_add(lv_inputs *inputs, const char *path, lv_stamp stamp);

// Notes a file and opens it.
lv_file *lv_inputs_open(lv_inputs *inputs, const char *path, lv_error *err);

// NULL if it has not been noted.
lv_input_file *lv_inputs_find(const lv_inputs *inputs, const char *path);

// Records why a noted file had to be done without. One that is not there needs no reason. False when memory ran out.
bool lv_inputs_set_fault(lv_inputs *inputs, const char *path, const lv_error *why);

// Whether `path` is one of them, by whatever links or spellings.
bool lv_inputs_include(const lv_inputs *inputs, const char *path);

// One stamp for all of them: as they were noted, and as they are on the disk now.
lv_stamp lv_inputs_stamp_then(const lv_inputs *inputs);
lv_stamp lv_inputs_stamp_now(const lv_inputs *inputs);

void lv_inputs_free(lv_inputs *inputs);
