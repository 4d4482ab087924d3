// Reading named columns of numbers from a CSV file, as people and spreadsheets really save it.
//
//     lv_table points = {0};
//     if (lv_table_read("points.csv", NULL, (const char *[]){"x", "y"}, 2, &points, err))
//         for (size_t i = 0; i < points.count; i += 2)
//             printf("%f %f\n", points.items[i], points.items[i + 1]);
//     free(points.items);
//
// Columns are found by name in any letter case and order, and other columns are ignored. There may be a title above the
// header, and blank rows anywhere. Fields are separated by commas, semicolons, tabs or bars. Numbers are read as in
// number_parse.h.
#pragma once

#include <stddef.h>

#include "core/array.h"
#include "core/error.h"

enum {
    LV_TABLE_MAX_COLUMNS = 8,       // that a caller may ask for
    LV_TABLE_MAX_TITLE_LINES = 100, // above the header
    LV_TABLE_MAX_BYTES = 1 << 29
};

// The values in row-major order, with the columns in the order requested.
typedef LV_ARRAY(double) lv_table;

// The path "-" is standard input. The caller frees table->items even on failure. Errors give the file, line and value.
// A column that is requested as "name?" may have empty cells, which become NaN. `encoding` is as in encoding.h.
bool lv_table_read(const char *path, const char *encoding, const char *const *columns, size_t column_count,
                   lv_table *table, lv_error *err);

// Returns the name of a path for messages: "standard input" for "-".
const char *lv_table_name(const char *path);
