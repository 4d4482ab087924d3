// Named columns of numbers, from a table as people and spreadsheets really save it.
//
// Columns are found by name in any case and order, and others are ignored. A title may stand above the header, and
// blank rows anywhere. Fields are separated by commas, semicolons, tabs or bars. Numbers may have a decimal comma and
// grouped thousands; one that could be read two ways is an error, never a guess.
#pragma once

#include <stddef.h>

#include "core/array.h"
#include "core/error.h"

enum {
    LV_TABLE_MAX_COLUMNS = 8, // that a caller may ask for
    LV_TABLE_MAX_TITLE = 100, // lines above the header
    LV_TABLE_MAX_BYTES = 1 << 29
};

// Row after row, each with the columns in the order asked for.
typedef LV_ARRAY(double) lv_table;

// "-" is standard input. The caller frees table->items even on failure. Errors give the file, line and value.
// A column that is asked for as "name?" may have empty cells, which are NaN. `encoding` is as in encoding.h.
bool lv_table_read(const char *path, const char *encoding, const char *const *columns, size_t column_count,
                   lv_table *table, lv_error *err);

// As a message gives it.
const char *lv_table_name(const char *path);
