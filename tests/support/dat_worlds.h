// Opening dat worlds for a test, and making altered copies of the vale.
#pragma once

#include "scene/open.h"
#include "support/check.h"
#include "support/dat_records.h"

#define EXPECTED VALE "/expected/"

lv_world *open_world(const char *path, warnings *warned);

// Writes the vale into the current folder, with these records in place of its own. One with no bytes is left out.
// It frees them.
void write_altered_vale(record *changes, size_t count);

#define WRITE_ALTERED_VALE(...)                                                                                        \
    write_altered_vale((record[]){__VA_ARGS__}, sizeof((record[]){__VA_ARGS__}) / sizeof(record))

// A copy of a record, or of one of the vale's.
record copy_record(const lv_dat *dat, uint32_t id);
record vale_record(uint32_t id);

// Calls `check` for each row of a CSV file after its header, with its first `count` cells as numbers, hexadecimal ones
// too. `last` is the text of the cell after them.
typedef void row_check(void *context, const double *cells, const char *last);
void for_each_row(const char *path, size_t count, row_check *check, void *context);
