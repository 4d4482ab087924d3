// Dependency tracking: the files that something was loaded from, each with a stamp of its state at the time. Hot reload
// uses them to detect changes, and commands use them to avoid overwriting their own inputs.
#pragma once

#include "core/hashmap.h"
#include "os/file.h"
#include "os/path.h"

typedef struct lv_input_file {
    lv_file_stamp stamp;
    lv_error *fault; // why the file could not be used although it exists, or NULL
    char path[];
} lv_input_file;

// A zeroed list is empty. The next six functions also accept a NULL list, and then record nothing. Not thread-safe.
typedef struct lv_inputs {
    LV_ARRAY(lv_input_file *) files;
    lv_hashmap by_path;
    lv_paths folders; // those of the files that are folders of other inputs, and may hold very many
} lv_inputs;

// Records a file, unless it is already recorded. Take the stamp before reading the file, or a change during the read
// would be missed. Record missing files too, since they may appear later. False when memory ran out.
bool lv_inputs_add(lv_inputs *inputs, const char *path, lv_file_stamp stamp);

// Records each of the files as it is now.
bool lv_inputs_add_all(lv_inputs *inputs, const lv_paths *paths);

// Records a folder as it is now, before it is listed.
bool lv_inputs_add_folder(lv_inputs *inputs, const char *path);

// Records a file and opens it.
lv_file *lv_inputs_open(lv_inputs *inputs, const char *path, lv_error *err);

// NULL if the path is not recorded.
lv_input_file *lv_inputs_find(const lv_inputs *inputs, const char *path);

// Stores why a recorded file could not be used. Does nothing for a missing file. False when memory ran out.
bool lv_inputs_set_fault(lv_inputs *inputs, const char *path, const lv_error *error);

// Returns true if `path` is one of the files, even through a link or under another spelling.
bool lv_inputs_include(const lv_inputs *inputs, const char *path);

// One stamp for all of the files, as they were recorded.
lv_file_stamp lv_inputs_recorded_stamp(const lv_inputs *inputs);

// The progress of taking that stamp again, of the files as they are now. Zero is the start.
typedef struct lv_stamp_sweep {
    size_t done;
    lv_file_stamp partial;
} lv_stamp_sweep;

// Looks at up to `max` more files. Once all have been seen, sets `stamp`, restarts the sweep and returns true.
bool lv_inputs_restamp(const lv_inputs *inputs, lv_stamp_sweep *sweep, size_t max, lv_file_stamp *stamp);

void lv_inputs_free(lv_inputs *inputs);
