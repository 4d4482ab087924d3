// Reading named columns of numbers from a CSV file, as people and spreadsheets really save it.
//
//     lv_table points = {0};
//     if (lv_table_read("points.csv", NULL, (const char *[]){"x", "y"}, 2, NULL, &points, err))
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
#include "os/file.h"

enum {
    LV_TABLE_MAX_COLUMNS = 8, // that a caller may ask for
    LV_TABLE_MAX_KEPT = 64,
    LV_TABLE_MAX_TITLE_LINES = 100, // above the header
    LV_TABLE_MAX_BYTES = 1 << 29
};

// The values in row-major order, with the columns in the order requested.
typedef LV_ARRAY(double) lv_table;

// Two column names. Any name may have other spellings after bars, as in "lat|latitude", and the first that the header
// has is used.
typedef struct lv_column_pair {
    const char *first, *second;
    bool are_angles; // so a heading may add "(deg)" in place of "(m)"
} lv_column_pair;

typedef struct lv_table_extras {
    const lv_column_pair *other_pairs; // tried in order, if the header lacks the first two columns
    size_t other_pair_count;
    const char *keep;        // the comma-separated names of columns to keep as text, or NULL
    bool keeps_all;          // keep every column instead
    const char *text_column; // the spellings of a column to read as text if the table has it, or NULL

    // Results, for lv_table_extras_free. Each list of fields has a NUL after each field.
    size_t pair;              // 0 for the columns requested, or 1 + the index of another pair
    size_t kept_count;        // in each row
    lv_bytes kept;            // the header's and then each row's kept fields
    lv_bytes header, texts;   // every heading, and each row's field of the text column
    LV_ARRAY(uint32_t) lines; // on which each row begins
    lv_bytes headerless;      // if reading failed for want of a header: the whole file, as UTF-8
} lv_table_extras;

void lv_table_extras_free(lv_table_extras *extras);

// Returns true if the table that was read has a column with one of these spellings.
bool lv_table_has_column(const lv_table_extras *extras, const char *names);

// `extras` may be NULL. The path "-" is standard input. The caller frees table->items even on failure. Errors give the
// file, line and value. A column that is requested as "name?" may have empty cells, which become NaN. `encoding` is as
// in encoding.h.
bool lv_table_read(const char *path, const char *encoding, const char *const *columns, size_t column_count,
                   lv_table_extras *extras, lv_table *table, lv_error *err);

// Returns the name of a path for messages: "standard input" for "-".
const char *lv_table_name(const char *path);
