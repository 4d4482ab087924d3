// DELETE and UPDATE statements. Their conditions may compare columns with constants, joined by AND and OR.
#include <stdlib.h>

#include "formats/server/sql_parser.h"

typedef struct change {
    lv_operation operation;
    lv_table_id table;
    lv_term terms[LV_MAX_TERMS];
    int count;
    char text[LV_MAX_ENTRY_TEXT]; // that an UPDATE assigns
    bool is_computed;             // it assigns something other than a constant to a column that is kept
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

// A statement that has lost its semicolon runs into the next one.
static bool runs_into_next(const lv_lexer *lexer) {
    return lexer->token.kind == LV_TOKEN_END || lv_lexer_at_word(lexer, "INSERT") ||
           lv_lexer_at_word(lexer, "DELETE") || lv_lexer_at_word(lexer, "UPDATE") || lv_lexer_at_word(lexer, "REPLACE");
}

static bool at_end_of_assignment(const lv_lexer *lexer) {
    return lv_lexer_at_symbol(lexer, ',') || lv_lexer_at_symbol(lexer, ';') || lv_lexer_at_word(lexer, "WHERE") ||
           runs_into_next(lexer);
}

static bool take_assignments(lv_sql_parser *p, change *c) {
    lv_lexer *lexer = &p->lexer;
    do {
        const lv_column *column = take_column(p, c->table);
        if (!lv_lexer_take_symbol(lexer, '='))
            return false;
        if (column && column->type != LV_COLUMN_IGNORED)
            c->is_computed |= !take_term(p, c, column, LV_ASSIGN) || !at_end_of_assignment(lexer);
        for (int depth = 0; depth ? !lv_lexer_at_end_of_statement(lexer) : !at_end_of_assignment(lexer);
             lv_lexer_advance(lexer))
            depth += lv_lexer_at_symbol(lexer, '(') - lv_lexer_at_symbol(lexer, ')');
    } while (lv_lexer_take_symbol(lexer, ','));
    return !lexer->has_failed;
}

// Takes conditions that are joined by AND. Their brackets change nothing, so long as all of them are closed.
static bool take_conjunction(lv_sql_parser *p, change *c) {
    int depth = 0;
    do {
        while (lv_lexer_take_symbol(&p->lexer, '('))
            depth++;
        if (!take_condition(p, c))
            return false;
        while (lv_lexer_take_symbol(&p->lexer, ')'))
            depth--;
    } while (lv_lexer_take_word(&p->lexer, "AND"));
    return !depth;
}

// Returns true if the conditions select only properties that landview does not use.
static bool selects_unused(const change *c) {
    for (const lv_term *term = c->terms; term < c->terms + c->count; term++)
        if (term->cell == LV_PROPERTY_TYPE && term->relations == LV_EQUAL && !lv_table_keeps(c->table, term->value.u))
            return true;
    return false;
}

static bool add_change(lv_sql_parser *p, change *c) {
    const lv_entry head = {(uint8_t)c->operation, (uint8_t)c->table, (uint8_t)(2 * c->count),
                           .line = (uint32_t)lv_lexer_line(&p->lexer, p->statement)};
    bool ok = true;
    for (size_t i = 0; ok && (!i || i < c->listed.count); i++) {
        if (c->listed.count)
            c->terms[c->listed_term].value = c->listed.items[i];
        ok = c->is_computed ? selects_unused(c)
                            : lv_sql_check_memory(p, lv_journal_add(p->journal, &head, c->terms, c->text));
    }
    return ok;
}

// Each side of an OR becomes a change of its own. A row that both select is just given the same constants twice.
static bool take_where(lv_sql_parser *p, change *c) {
    const int assignments = c->count;
    if (!lv_lexer_take_word(&p->lexer, "WHERE"))
        return lv_lexer_at_end_of_statement(&p->lexer) && add_change(p, c);
    do {
        c->count = assignments;
        c->listed.count = 0;
        if (!take_conjunction(p, c) || !add_change(p, c))
            return false;
    } while (lv_lexer_take_word(&p->lexer, "OR"));
    return lv_lexer_at_end_of_statement(&p->lexer);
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
    free(c.listed.items);
    if (is_understood)
        return true;
    return runs_into_next(&p->lexer) && !c.is_computed
               ? lv_lexer_expected(&p->lexer, "the rest of the statement, and a semicolon")
               : lv_sql_refuse(p, c.table, "it does more than compare and set columns with constants");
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
        return lv_sql_refuse(p, table, "it joins tables");
    lv_lexer_skip_statement(&p->lexer);
    return !p->lexer.has_failed;
}

bool lv_sql_read_update(lv_sql_parser *p) {
    skip_modifiers(&p->lexer);
    return read_change(p, LV_OP_UPDATE);
}
