// Parsing the numbers of one file as people and spreadsheets write them: with a decimal point or comma, thousands
// separators and typographic minus signs. An ambiguous number such as "1,234" is resolved by the file's other numbers,
// or is an error. It is never guessed.
//
//     lv_number_parser parser = {0};
//     double x, y;
//     const bool ok = lv_number_parser_read(&parser, "1,234", 1, &x) && lv_number_parser_read(&parser, "0,5", 2, &y) &&
//                     lv_number_parser_finish(&parser, false, err); // x is 1.234
#pragma once

#include <stddef.h>

#include "core/error.h"

enum { LV_MAX_QUOTED_LENGTH = 40 }; // characters of a bad value that an error quotes

// How the file has used the point and the comma so far. Initialise it to zero.
typedef struct lv_number_parser {
    struct lv_separator_use {
        bool is_decimal;       // some number can be read only with this as its decimal separator
        size_t ambiguous_line; // of the first number that could be read both ways, or 0
        char ambiguous_text[LV_MAX_QUOTED_LENGTH + 1];
    } separators[2];
} lv_number_parser;

// Returns false unless the text is one finite number. An ambiguous separator is read as a decimal one.
bool lv_number_parser_read(lv_number_parser *parser, const char *text, size_t line, double *value);

// Call this after the last number. Fails if the rest of the file contradicts how an ambiguous number was read.
// `commas_separate` says that commas also separate the file's fields.
bool lv_number_parser_finish(const lv_number_parser *parser, bool commas_separate, lv_error *err);
