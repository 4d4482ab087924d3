// Values, names and errors, for every kind of SQL statement.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "formats/server/sql_parser.h"
#include "formats/text/encoding.h"

static double value_of_variable(const lv_sql_parser *p, lv_token name) {
    for (size_t i = 0; i < p->variable_count; i++)
        if (p->variables[i].length == name.length && !memcmp(p->variables[i].text, name.text, name.length))
            return p->variables[i].number;
    return NAN;
}

bool lv_sql_take_value(lv_sql_parser *p, lv_sql_value *value) {
    lv_lexer *lexer = &p->lexer;
    if (lexer->token.kind == LV_TOKEN_NUMBER) { // as most are
        value->kind = LV_TOKEN_NUMBER;
        value->text = lexer->token.text;
        value->number = lexer->token.number;
        lv_lexer_advance(lexer);
        return !lexer->has_failed;
    }
    const bool is_negative = lv_lexer_take_symbol(lexer, '-'),
               has_sign = is_negative || lv_lexer_take_symbol(lexer, '+');
    if (lexer->token.kind == LV_TOKEN_WORD && (*lexer->token.text == '_' || lv_lexer_at_word(lexer, "N")))
        lv_lexer_advance(lexer); // a character set, as in _binary '\0'
    *value = lexer->token;
    if (value->kind == LV_TOKEN_VARIABLE || lv_lexer_at_word(lexer, "TRUE") || lv_lexer_at_word(lexer, "FALSE")) {
        value->number =
            value->kind == LV_TOKEN_VARIABLE ? value_of_variable(p, *value) : lv_lexer_at_word(lexer, "TRUE");
        value->kind = LV_TOKEN_NUMBER;
    }
    const bool is_null = lv_lexer_at_word(lexer, "NULL") || lv_lexer_at_word(lexer, "DEFAULT");
    if (value->kind == LV_TOKEN_NUMBER ? isnan(value->number)
                                       : has_sign || !(is_null || value->kind == LV_TOKEN_STRING))
        return false;
    value->kind = is_null ? LV_TOKEN_END : value->kind;
    value->number = is_negative ? -value->number : value->number;
    lv_lexer_advance(lexer);
    return !lexer->has_failed;
}

void lv_sql_skip_expression(lv_sql_parser *p) {
    lv_lexer *lexer = &p->lexer;
    for (size_t depth = 0; !lv_lexer_at_end_of_statement(lexer); lv_lexer_advance(lexer)) {
        if (!depth && (lv_lexer_at_symbol(lexer, ',') || lv_lexer_at_symbol(lexer, ')')))
            return;
        depth += lv_lexer_at_symbol(lexer, '(');
        depth -= lv_lexer_at_symbol(lexer, ')');
    }
}

static bool convert_text(lv_sql_parser *p, lv_sql_value value, lv_cell *cell, char text[LV_MAX_ENTRY_TEXT]) {
    char whole[2 * LV_MAX_ENTRY_TEXT] = "";
    if (value.kind == LV_TOKEN_STRING)
        lv_token_unquote(value, whole, sizeof whole);
    else if (value.kind == LV_TOKEN_NUMBER)
        snprintf(whole, sizeof whole, "%.15g", value.number);
    *text = '\0';
    lv_text_append(text, LV_MAX_ENTRY_TEXT, whole);
    *cell = lv_cell_of_text(text);
    if (text[lv_text_valid_length(text)] && !p->lexer.has_failed) {
        const size_t line = lv_lexer_line(&p->lexer, value.text);
        lv_lexer_fail(&p->lexer, value.text, "not valid text");
        return lv_encoding_check(text, line, p->encoding, p->lexer.err);
    }
    return true;
}

// MySQL takes a number in quotes, and its dumps write a bit as a string of one byte.
static bool number_in_string(const lv_column *column, lv_sql_value value, double *number) {
    char text[64];
    const size_t length = lv_token_unquote(value, text, sizeof text);
    *number = *text;
    return (column->type == LV_COLUMN_BIT && length <= 1 && (unsigned char)*text <= 1) || lv_text_number(text, number);
}

bool lv_sql_convert(lv_sql_parser *p, const lv_column *column, lv_sql_value value, lv_cell *cell,
                    char text[LV_MAX_ENTRY_TEXT]) {
    if (value.kind == LV_TOKEN_END && !column->is_optional)
        return lv_lexer_fail(&p->lexer, value.text, "%s needs a value", column->name);
    if (column->type == LV_COLUMN_TEXT)
        return convert_text(p, value, cell, text);
    double number = value.kind == LV_TOKEN_END ? column->otherwise : value.number;
    if (value.kind == LV_TOKEN_STRING && !number_in_string(column, value, &number))
        return lv_lexer_fail(&p->lexer, value.text, "%s needs a number, and is given text", column->name);
    return lv_cell_of_number(column->type, number, cell) ||
           lv_lexer_fail(&p->lexer, value.text, "%.15g is out of range for %s", number, column->name);
}

lv_table_id lv_sql_take_table(lv_sql_parser *p) {
    lv_token name;
    do {
        name = p->lexer.token;
        if (!lv_lexer_at_name(&p->lexer)) {
            lv_lexer_expected(&p->lexer, "the name of a table");
            return LV_TABLES;
        }
        lv_lexer_advance(&p->lexer);
    } while (lv_lexer_take_symbol(&p->lexer, '.'));
    return lv_table_named(name.text, name.length);
}

bool lv_sql_check_memory(lv_sql_parser *p, bool ok) {
    if (!ok && !p->lexer.has_failed) {
        lv_lexer_fail(&p->lexer, p->statement, "out of memory");
        p->lexer.err->code = LV_ERROR_MEMORY;
    }
    return !p->lexer.has_failed;
}

bool lv_sql_refuse(lv_sql_parser *p, lv_table_id table, const char *reason) {
    return lv_lexer_fail(&p->lexer, p->statement,
                         "this change to %s cannot be followed, because %s; rewrite it, or give a dump of the database",
                         lv_table_info_of(table)->name, reason);
}
