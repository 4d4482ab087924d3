// The syntax of delimited text: separators and quotes. table.h gives the fields a meaning.
#pragma once

#include <stdio.h>

#include "os/file.h"

// A cursor over text that encoding.h has normalised. Set the first three members and leave the rest zero.
typedef struct lv_csv {
    const char *next; // the text not yet read
    char separator;
    size_t line;             // on which `next` stands, from 1
    LV_ARRAY(size_t) starts; // of each field of the row last read, in `fields`
    lv_bytes fields;
} lv_csv;

// Reads one row, which may span lines inside quotes. Fails on a quote that is never closed.
bool lv_csv_read_row(lv_csv *csv, lv_error *err);

// A field of the row last read, without its quotes or the spaces round it; "" past the row's end.
const char *lv_csv_field(const lv_csv *csv, size_t index);

void lv_csv_free(lv_csv *csv);

// Writes one text cell: quoted where it needs to be, and behind a ' if a spreadsheet would run it as a formula.
// Control characters other than tabs and line ends become "?", since the table may be going to a terminal.
void lv_csv_write_text(FILE *stream, const char *text);

// Writes numbers to six decimals, each followed by a comma but the last, which is followed by `end`.
// NaN is an empty cell, and zero has no sign.
void lv_csv_write_numbers(FILE *stream, const double *values, size_t count, char end);
