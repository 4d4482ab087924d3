// Helpers that open dat worlds, and that write modified copies of the dat-vale fixture.
#pragma once

#include "scene/open.h"
#include "support/check.h"
#include "support/dat_records.h"

#define EXPECTED VALE "/expected/"

lv_world *open_world(const char *path, warnings *warned);

// Writes the vale into the current folder, with these records replacing its own, and frees them. A record with no bytes
// is left out.
void write_altered_vale(record *changes, size_t count);

// The same for the dat files of any folder.
void write_altered_copy(const char *folder, record *changes, size_t count);

#define WRITE_ALTERED_VALE(...)                                                                                        \
    write_altered_vale((record[]){__VA_ARGS__}, sizeof((record[]){__VA_ARGS__}) / sizeof(record))

// These copy a record from a dat file, or from the vale.
record copy_record(const lv_dat *dat, uint32_t id);
record vale_record(uint32_t id);

// The id of the first record in a folder's portal file of the type whose ids start at `min`.
uint32_t first_record_from(const char *folder, uint32_t min);

// Calls `check` for each row of a CSV file after its header. The first `count` cells are parsed as decimal or
// hexadecimal numbers, and `last` is the text of the next cell.
typedef void row_check(void *context, const double *cells, const char *last);
void for_each_row(const char *path, size_t count, row_check *check, void *context);
