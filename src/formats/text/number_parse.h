// The numbers of one file, as people and spreadsheets write them: with a decimal point or comma, grouped thousands and
// typographic minus signs. One that could be read two ways is settled by the others, or is an error, never a guess.
#pragma once

#include <stddef.h>

#include "core/error.h"

enum { LV_SHOWN_VALUE = 40 }; // characters of a bad value that an error repeats

// What the file has shown of the point, and of the comma. "1,234" alone says nothing: it is 1.234 or 1234.
// Start with zero.
typedef struct lv_number_parser {
    struct lv_separator_use {
        bool is_decimal;   // some number can be read no other way
        size_t doubt_line; // of the first number that could be read both ways, or 0
        char doubt[LV_SHOWN_VALUE + 1];
    } separators[2];
} lv_number_parser;

// False if the text is not one finite number. A doubtful mark is read as a decimal one.
bool lv_number_parser_read(lv_number_parser *seen, const char *text, size_t line, double *value);

// Call it after the last number. Fails if the rest of the file speaks against a doubtful one.
bool lv_number_parser_finish(const lv_number_parser *seen, bool commas_separate, lv_error *err);
