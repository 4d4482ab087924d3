// INSERT and REPLACE statements.
#include <stdio.h>
#include <string.h>

#include "formats/server/sql_parser.h"

// The values that a row gives, by cell.
typedef struct row {
    const char *start;
    lv_sql_value values[LV_MAX_CELLS];
} row;

static void start_row(row *r, const lv_table_info *table, const char *start) {
    r->start = start;
    r->values[1].kind = LV_TOKEN_END; // which add_row reads; every table has it
    for (int i = 0; i < table->cell_count; i++)
        r->values[i] = (lv_sql_value){LV_TOKEN_END, start};
}

static bool read_value(lv_sql_parser *p, const lv_column *column, row *r) {
    if (lv_lexer_at_symbol(&p->lexer, ',') || lv_lexer_at_symbol(&p->lexer, ')') || p->lexer.token.kind == LV_TOKEN_END)
        return lv_lexer_expected(&p->lexer, "a value");
    if (!column || column->type == LV_COLUMN_IGNORED) {
        lv_sql_skip_expression(p);
        return !p->lexer.has_failed;
    }
    if (lv_sql_take_value(p, &r->values[column->cell]))
        return true;
    char what[64];
    snprintf(what, sizeof what, "%s for %s", column->type == LV_COLUMN_TEXT ? "text in quotes" : "a number",
             column->name);
    return lv_lexer_expected(&p->lexer, what);
}

// ACE's tools put the weenie's name in a comment after each placed thing. It serves where that weenie is missing.
static bool keep_label(lv_sql_parser *p, uint32_t wcid, const char *after) {
    after += strspn(after, " ;");
    const char *end =
        p->labelled[wcid % LV_SQL_RECENT_LABELS] != wcid && !strncmp(after, "/* ", 3) ? strstr(after, "*/") : NULL;
    if (!end || end - after < 5 || after[3] == '@')
        return true;
    char label[LV_MAX_ENTRY_TEXT];
    const size_t length =
        (size_t)(end - after < LV_MAX_ENTRY_TEXT ? end - after : LV_MAX_ENTRY_TEXT) - 3 - (end[-1] == ' ');
    memcpy(label, after + 3, length);
    label[length] = '\0';
    p->labelled[wcid % LV_SQL_RECENT_LABELS] = wcid;
    return lv_journal_add_row(p->journal, LV_OP_INSERT, LV_TABLE_LABEL, 0, (lv_cell[]){[LV_NAMED_WCID] = {wcid}},
                              label);
}

// `after` is the text that follows the row.
static bool add_row(lv_sql_parser *p, lv_operation operation, lv_table_id table, const row *r, const char *after) {
    const lv_table_info *info = lv_table_info_of(table);
    if (r->values[1].kind == LV_TOKEN_NUMBER && !lv_table_keeps(table, r->values[1].number))
        return true;
    const bool needs_line = table <= LV_TABLE_WEENIE || operation == LV_OP_INSERT_IGNORE; // no message names the others
    const size_t line = needs_line ? lv_lexer_line(&p->lexer, r->start) : 0;
    lv_cell cells[LV_MAX_CELLS] = {0};
    char text[LV_MAX_ENTRY_TEXT];
    *text = '\0';
    for (const lv_column *column = info->columns; column < info->columns + info->column_count; column++)
        if (column->type && !lv_sql_convert(p, column, r->values[column->cell], &cells[column->cell], text))
            return false;
    const bool is_placed = table == LV_TABLE_INSTANCE || table == LV_TABLE_ENCOUNTER;
    const int wcid = table == LV_TABLE_INSTANCE ? LV_INSTANCE_WCID : LV_ENCOUNTER_WCID;
    return lv_sql_check_memory(p, (!lv_table_keeps(table, cells[1].u) ||
                                   lv_journal_add_row(p->journal, operation, table, line, cells, text)) &&
                                      (!is_placed || keep_label(p, cells[wcid].u, after)));
}

static bool read_row(lv_sql_parser *p, lv_operation operation, lv_table_id table, const lv_sql_layout *layout) {
    lv_lexer *lexer = &p->lexer;
    row r;
    start_row(&r, lv_table_info_of(table), lexer->token.text);
    if (!lv_lexer_take_symbol(lexer, '('))
        return lv_lexer_expected(lexer, "a row of values in brackets");
    for (int i = 0; i < layout->count; i++) {
        if (i && lv_lexer_at_symbol(lexer, ')'))
            return lv_lexer_fail(lexer, r.start, "the row has %d values, and its %d columns each need one", i,
                                 layout->count);
        if ((i && !lv_lexer_take_symbol(lexer, ',') && !lv_lexer_expected(lexer, "a comma")) ||
            !read_value(p, layout->columns[i], &r))
            return false;
    }
    if (lv_lexer_at_symbol(lexer, ','))
        return lv_lexer_fail(lexer, r.start, "the row has more values than its %d columns", layout->count);
    const char *after = lexer->next;
    return (lv_lexer_take_symbol(lexer, ')') || lv_lexer_expected(lexer, "a closing bracket")) &&
           add_row(p, operation, table, &r, after);
}

static bool read_column_list(lv_sql_parser *p, lv_table_id table) {
    lv_lexer *lexer = &p->lexer;
    const char *start = lexer->token.text;
    if (p->listed_length && p->listed_table == table && !strncmp(start, p->listed_text, p->listed_length)) {
        lexer->next = start + p->listed_length;
        lv_lexer_advance(lexer);
        return true;
    }
    p->listed.count = 0;
    do {
        lv_lexer_advance(lexer);
        if (!lv_lexer_at_name(lexer))
            return lv_lexer_expected(lexer, "the name of a column");
        if (p->listed.count == LV_SQL_MAX_COLUMNS)
            return lv_lexer_fail(lexer, start, "there are more than the limit of %d columns", LV_SQL_MAX_COLUMNS);
        p->listed.columns[p->listed.count++] = lv_column_named(table, lexer->token.text, lexer->token.length);
        lv_lexer_advance(lexer);
    } while (lv_lexer_at_symbol(lexer, ','));
    p->listed_text = start;
    p->listed_length = (size_t)(lexer->next - start);
    p->listed_table = table;
    return lv_lexer_take_symbol(lexer, ')') || lv_lexer_expected(lexer, "a comma or a closing bracket");
}

// With no list of columns, a row has those of the file's CREATE TABLE, or else those of ACE's schema.
static lv_sql_layout implied_layout(const lv_sql_parser *p, lv_table_id table) {
    const lv_table_info *info = lv_table_info_of(table);
    lv_sql_layout layout = p->created[table];
    for (int i = 0; !p->created[table].count && i < info->column_count; i++)
        layout.columns[layout.count++] = &info->columns[i];
    return layout;
}

// The form INSERT INTO table SET column = value, ...
static bool read_assigned_row(lv_sql_parser *p, lv_operation operation, lv_table_id table) {
    lv_lexer *lexer = &p->lexer;
    row r;
    start_row(&r, lv_table_info_of(table), lexer->token.text);
    do {
        if (!lv_lexer_at_name(lexer))
            return lv_lexer_expected(lexer, "the name of a column");
        const lv_column *column = lv_column_named(table, lexer->token.text, lexer->token.length);
        lv_lexer_advance(lexer);
        if (!(lv_lexer_take_symbol(lexer, '=') || lv_lexer_expected(lexer, "=")) || !read_value(p, column, &r))
            return false;
    } while (lv_lexer_take_symbol(lexer, ','));
    return add_row(p, operation, table, &r, "");
}

// The update is taken to set each column to the new row's value, as it nearly always does.
static void allow_duplicates(lv_sql_parser *p, size_t first_entry) {
    for (size_t at = first_entry, start = at; lv_journal_next(p->journal, &at); start = at)
        ((lv_entry *)(p->journal->items + start))->operation = LV_OP_UPSERT;
    lv_lexer_skip_statement(&p->lexer);
}

bool lv_sql_read_insert(lv_sql_parser *p, lv_operation operation) {
    lv_lexer *lexer = &p->lexer;
    while (lv_lexer_take_word(lexer, "LOW_PRIORITY") || lv_lexer_take_word(lexer, "HIGH_PRIORITY") ||
           lv_lexer_take_word(lexer, "DELAYED"))
        continue;
    operation = lv_lexer_take_word(lexer, "IGNORE") ? LV_OP_INSERT_IGNORE : operation;
    lv_lexer_take_word(lexer, "INTO");
    const lv_table_id table = lv_sql_take_table(p);
    if (table == LV_TABLES) {
        lv_lexer_skip_statement(lexer);
        return !lexer->has_failed;
    }
    if (lv_lexer_take_word(lexer, "SET"))
        return read_assigned_row(p, operation, table);
    const bool has_list = lv_lexer_at_symbol(lexer, '(');
    if (has_list && !read_column_list(p, table))
        return false;
    if (lv_lexer_at_word(lexer, "SELECT"))
        return lv_sql_refuse(p, table, "it takes its rows from a SELECT");
    if (!lv_lexer_take_word(lexer, "VALUES") && !lv_lexer_take_word(lexer, "VALUE"))
        return lv_lexer_expected(lexer, "VALUES");
    if (!has_list) {
        p->listed = implied_layout(p, table);
        p->listed_length = 0;
    }
    const size_t first_entry = p->journal->count;
    do {
        if (!read_row(p, operation, table, &p->listed))
            return false;
    } while (lv_lexer_take_symbol(lexer, ','));
    if (lv_lexer_at_word(lexer, "ON") || lv_lexer_at_word(lexer, "AS")) // ON DUPLICATE KEY UPDATE
        allow_duplicates(p, first_entry);
    return !lexer->has_failed;
}
