// DELETE and UPDATE statements. Their conditions may compare columns with constants, joined by AND.
#include <stdlib.h>

#include "formats/server/sql_parser.h"

typedef struct change {
    lv_operation operation;
    lv_table_id table;
    lv_term terms[LV_MAX_TERMS];
    int count;
    char text[LV_MAX_ENTRY_TEXT]; // that an UPDATE assigns
    int listed_term;              // the one that takes each value of an IN list
    LV_ARRAY(lv_cell) listed;
} change;

// The column may follow its table's name. NULL if there is no name, or the column is unknown.
static const lv_column *take_column(lv_sql_parser *p, lv_table_id table) {
    const lv_column *column = NULL;
    do {
        if (!lv_lexer_at_name(&p->lexer))
            return NULL;
        column = lv_column_named(table, p->lexer.token.text, p->lexer.token.length);
        lv_lexer_advance(&p->lexer);
    } while (lv_lexer_take_symbol(&p->lexer, '.'));
    return column;
}

// The rest return false, perhaps with no error, on anything that they do not understand.
static bool take_term(lv_sql_parser *p, change *c, const lv_column *column, unsigned relations) {
    lv_sql_value value;
    char compared[LV_MAX_ENTRY_TEXT];
    lv_term term = {(uint8_t)column->cell, (uint8_t)column->type, (uint16_t)relations};
    const bool is_ordered = relations != LV_ASSIGN && relations != LV_EQUAL && relations != (LV_LESS | LV_GREATER);
    if (c->count == LV_MAX_TERMS || (is_ordered && column->type == LV_COLUMN_TEXT) || !lv_sql_take_value(p, &value) ||
        !lv_sql_convert(p, column, value, &term.value, relations == LV_ASSIGN ? c->text : compared))
        return false;
    c->terms[c->count++] = term;
    return true;
}

static bool take_list(lv_sql_parser *p, change *c, const lv_column *column) {
    if (c->listed.count || !lv_lexer_take_symbol(&p->lexer, '('))
        return false;
    c->listed_term = c->count;
    do {
        c->count = c->listed_term;
        if (!take_term(p, c, column, LV_EQUAL) ||
            !lv_sql_check_memory(p, LV_PUSH(&c->listed, c->terms[c->listed_term].value)))
            return false;
    } while (lv_lexer_take_symbol(&p->lexer, ','));
    return lv_lexer_take_symbol(&p->lexer, ')');
}

static unsigned take_relations(lv_lexer *lexer) {
    if (lv_lexer_take_symbol(lexer, '!'))
        return lv_lexer_take_symbol(lexer, '=') ? LV_LESS | LV_GREATER : 0;
    unsigned relations = lv_lexer_take_symbol(lexer, '<') ? LV_LESS : 0;
    relations |= lv_lexer_take_symbol(lexer, '>') ? LV_GREATER : 0;
    return relations | (lv_lexer_take_symbol(lexer, '=') ? LV_EQUAL : 0);
}

static bool take_condition(lv_sql_parser *p, change *c) {
    const lv_column *column = take_column(p, c->table);
    if (!column || column->type == LV_COLUMN_IGNORED)
        return false;
    if (lv_lexer_take_word(&p->lexer, "IN"))
        return take_list(p, c, column);
    if (lv_lexer_take_word(&p->lexer, "BETWEEN"))
        return take_term(p, c, column, LV_GREATER | LV_EQUAL) && lv_lexer_take_word(&p->lexer, "AND") &&
               take_term(p, c, column, LV_LESS | LV_EQUAL);
    const unsigned relations = take_relations(&p->lexer);
    return relations && take_term(p, c, column, relations);
}

// With AND as the only operator, brackets change nothing.
static bool take_where(lv_sql_parser *p, change *c) {
    for (const char *word = "WHERE"; lv_lexer_take_word(&p->lexer, word); word = "AND") {
        while (lv_lexer_take_symbol(&p->lexer, '('))
            continue;
        if (!take_condition(p, c))
            return false;
        while (lv_lexer_take_symbol(&p->lexer, ')'))
            continue;
    }
    return lv_lexer_at_end_of_statement(&p->lexer);
}

static bool take_assignments(lv_sql_parser *p, change *c) {
    do {
        const lv_column *column = take_column(p, c->table);
        const bool is_kept = column && column->type != LV_COLUMN_IGNORED;
        if (!lv_lexer_take_symbol(&p->lexer, '=') ||
            !(is_kept ? take_term(p, c, column, LV_ASSIGN) : lv_sql_take_value(p, &(lv_sql_value){0})))
            return false;
    } while (lv_lexer_take_symbol(&p->lexer, ','));
    return true;
}

// A statement that has lost its semicolon runs into the next one, which is damage and not a form to skip.
static bool runs_into_next(const lv_lexer *lexer) {
    return lexer->token.kind == LV_TOKEN_END || lv_lexer_at_word(lexer, "INSERT") ||
           lv_lexer_at_word(lexer, "DELETE") || lv_lexer_at_word(lexer, "UPDATE") || lv_lexer_at_word(lexer, "REPLACE");
}

static bool add_change(lv_sql_parser *p, change *c) {
    const lv_entry head = {(uint8_t)c->operation, (uint8_t)c->table, (uint8_t)(2 * c->count),
                           .line = (uint32_t)lv_lexer_line(&p->lexer, p->statement)};
    bool ok = true;
    for (size_t i = 0; ok && (!i || i < c->listed.count); i++) {
        if (c->listed.count)
            c->terms[c->listed_term].value = c->listed.items[i];
        ok = lv_journal_add(p->journal, head, c->terms, c->text);
    }
    return lv_sql_check_memory(p, ok);
}

static bool read_change(lv_sql_parser *p, lv_operation operation) {
    change c = {operation, lv_sql_take_table(p)};
    if (c.table == LV_TABLES) {
        lv_lexer_skip_statement(&p->lexer);
        return !p->lexer.has_failed;
    }
    const bool is_understood =
        (operation == LV_OP_DELETE || (lv_lexer_take_word(&p->lexer, "SET") && take_assignments(p, &c))) &&
        take_where(p, &c);
    const bool ok = is_understood ? add_change(p, &c)
                    : runs_into_next(&p->lexer)
                        ? lv_lexer_expected(&p->lexer, "the rest of the statement, and a semicolon")
                        : lv_sql_give_up(p, c.table, "it does more than compare and set columns with constants");
    free(c.listed.items);
    return ok;
}

static void skip_modifiers(lv_lexer *lexer) {
    while (lv_lexer_take_word(lexer, "LOW_PRIORITY") || lv_lexer_take_word(lexer, "QUICK") ||
           lv_lexer_take_word(lexer, "IGNORE"))
        continue;
}

bool lv_sql_read_delete(lv_sql_parser *p) {
    skip_modifiers(&p->lexer);
    if (lv_lexer_take_word(&p->lexer, "FROM"))
        return read_change(p, LV_OP_DELETE);
    while (!lv_lexer_at_end_of_statement(&p->lexer) && !lv_lexer_take_word(&p->lexer, "FROM")) // a join's aliases
        lv_lexer_advance(&p->lexer);
    const lv_table_id table = lv_sql_take_table(p);
    if (table != LV_TABLES)
        return lv_sql_give_up(p, table, "it joins tables");
    lv_lexer_skip_statement(&p->lexer);
    return !p->lexer.has_failed;
}

bool lv_sql_read_update(lv_sql_parser *p) {
    skip_modifiers(&p->lexer);
    return read_change(p, LV_OP_UPDATE);
}
