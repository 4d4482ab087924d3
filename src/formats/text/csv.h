// Reading and writing CSV syntax: separators and quotes. table.h reads columns of numbers on top of it.
#pragma once

#include <stdio.h>

#include "os/file.h"

// A cursor over text that lv_encoding_normalise has produced. A zeroed one is empty; lv_csv_start gives it text.
typedef struct lv_csv {
    const char *next; // the text not yet read
    char separator;
    size_t line;             // the line that `next` is on, from 1
    LV_ARRAY(size_t) starts; // the offset in `fields` of each field of the current row
    lv_bytes fields;
} lv_csv;

// Points the cursor at `text`, which starts on `line` and must outlive it. A cursor may be started again.
void lv_csv_start(lv_csv *csv, const char *text, size_t line, char separator);

// Reads one row, which may span lines inside quotes. Fails on a quote that is never closed.
bool lv_csv_read_row(lv_csv *csv, lv_error *err);

// Returns a field of the current row, without its quotes or surrounding spaces, or "" past the end of the row.
const char *lv_csv_field(const lv_csv *csv, size_t index);

void lv_csv_free(lv_csv *csv);

// Writes one text cell, quoted if necessary. Text that a spreadsheet would run as a formula gets a leading apostrophe.
// Control characters other than tabs and line endings become "?", because the table may be printed to a terminal.
void lv_csv_write_text(FILE *stream, const char *text);

// Writes a longitude and a latitude with nine decimals, which is a tenth of a millimetre.
void lv_csv_write_degrees(FILE *stream, double longitude, double latitude, char end);

// Writes numbers with six decimals, separated by commas and followed by `end` unless it is 0. NaN is an empty cell,
// and zero has no sign.
void lv_csv_write_numbers(FILE *stream, const double *values, size_t count, char end);

// The same two kinds of cell, written to memory with no NUL. Each returns the end. Text may take twice its length and
// three bytes more.
enum { LV_CSV_NUMBER_SIZE = 320 };
char *lv_csv_format_text(char *at, const char *text);
char *lv_csv_format_number(char *at, double value);
