// What the readers of each kind of SQL statement share. It is private to the sql_*.c files.
//
// Each function that returns bool is false once the lexer has failed.
#pragma once

#include "core/hashmap.h"
#include "formats/server/journal.h"
#include "formats/server/sql_lexer.h"

enum { LV_SQL_MAX_COLUMNS = 64, LV_SQL_MAX_VARIABLES = 256, LV_SQL_RECENT_LABELS = 256 };

// The order of a row's values. A column that is not kept may be NULL.
typedef struct lv_sql_layout {
    int count;
    const lv_column *columns[LV_SQL_MAX_COLUMNS];
} lv_sql_layout;

typedef struct lv_sql_parser {
    lv_lexer lexer;
    const char *encoding;
    lv_journal *journal;
    const char *statement; // its start

    lv_sql_layout created[LV_TABLES]; // by this file's CREATE TABLE statements; a count of 0 is none
    const char *listed_text;          // the last column list, which the next statement usually repeats
    size_t listed_length;
    lv_table_id listed_table;
    lv_sql_layout listed;

    size_t variable_count;
    lv_token variables[LV_SQL_MAX_VARIABLES]; // each with its value, or NaN if that is not a plain number
    uint32_t labelled[LV_SQL_RECENT_LABELS];  // class ids whose comment has been kept, at their remainder
} lv_sql_parser;

// A number, a string, or for NULL and DEFAULT the end token.
typedef lv_token lv_sql_value;

// Reads a constant, or a variable that holds a number. False, with no error, for anything else.
bool lv_sql_take_value(lv_sql_parser *p, lv_sql_value *value);

// Skips to the next comma or closing bracket that is outside all brackets, or to the end of the statement.
void lv_sql_skip_expression(lv_sql_parser *p);

// Converts a value for its column. The text of a text column is copied to `text`.
bool lv_sql_convert(lv_sql_parser *p, const lv_column *column, lv_sql_value value, lv_cell *cell,
                    char text[LV_MAX_ENTRY_TEXT]);

// Reads a table's name, which may follow a database's. LV_TABLES for a table that is not needed.
lv_table_id lv_sql_take_table(lv_sql_parser *p);

// Fails for a valid statement that is beyond this reader, since leaving it out would give the wrong content.
bool lv_sql_refuse(lv_sql_parser *p, lv_table_id table, const char *reason);

// Fails for lack of memory unless `ok`.
bool lv_sql_check_memory(lv_sql_parser *p, bool ok);

// Each starts after the statement's first word, and stops at its semicolon.
bool lv_sql_read_insert(lv_sql_parser *p, lv_operation operation);
bool lv_sql_read_delete(lv_sql_parser *p);
bool lv_sql_read_update(lv_sql_parser *p);
