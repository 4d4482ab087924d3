// Reads a SQL file statement by statement. The other sql_*.c files read those that change rows.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/server/readers.h"
#include "formats/server/sql_parser.h"
#include "formats/text/encoding.h"

// Statements that change no row of the tables. One that starts with any other word is damaged.
static const char *const HARMLESS[] = {
    "ALTER",   "ANALYZE", "BEGIN",    "CALL",      "CHECK",  "COMMIT",   "DEALLOCATE", "DESCRIBE", "DO",
    "EXECUTE", "EXPLAIN", "FLUSH",    "GRANT",     "LOCK",   "OPTIMIZE", "PREPARE",    "RELEASE",  "RENAME",
    "REPAIR",  "REVOKE",  "ROLLBACK", "SAVEPOINT", "SELECT", "SHOW",     "START",      "UNLOCK",   "USE",
};

static bool skip_rest(lv_sql_parser *p) {
    lv_lexer_skip_statement(&p->lexer);
    return !p->lexer.has_failed;
}

static void set_variable(lv_sql_parser *p, lv_token variable) {
    size_t at = 0;
    while (at < p->variable_count && (p->variables[at].length != variable.length ||
                                      memcmp(p->variables[at].text, variable.text, variable.length) != 0))
        at++;
    if (at < LV_SQL_MAX_VARIABLES)
        p->variables[at] = variable;
    p->variable_count += at == p->variable_count && at < LV_SQL_MAX_VARIABLES;
}

static bool read_set(lv_sql_parser *p) {
    lv_lexer *lexer = &p->lexer;
    for (bool has_more = true; has_more && lexer->token.kind == LV_TOKEN_VARIABLE;
         has_more = lv_lexer_take_symbol(lexer, ',')) {
        lv_token variable = lexer->token;
        lv_sql_value value;
        lv_lexer_advance(lexer);
        lv_lexer_take_symbol(lexer, ':');
        const bool is_number = lv_lexer_take_symbol(lexer, '=') && lv_sql_take_value(p, &value) &&
                               value.kind == LV_TOKEN_NUMBER &&
                               (lv_lexer_at_symbol(lexer, ',') || lv_lexer_at_end_of_statement(lexer));
        variable.number = is_number ? value.number : NAN;
        set_variable(p, variable);
        lv_sql_skip_expression(p);
    }
    return skip_rest(p);
}

static bool is_at_constraint(const lv_lexer *lexer) {
    static const char *const words[] = {"PRIMARY",    "UNIQUE",  "KEY",      "INDEX",
                                        "CONSTRAINT", "FOREIGN", "FULLTEXT", "CHECK"};
    bool is_there = false;
    for (size_t i = 0; i < LV_COUNT(words); i++)
        is_there |= lv_lexer_at_word(lexer, words[i]);
    return is_there;
}

// Keeps the order of the columns, for the rows of a dump, which name none.
static bool read_create(lv_sql_parser *p) {
    lv_lexer *lexer = &p->lexer;
    if (!lv_lexer_take_word(lexer, "TABLE"))
        return skip_rest(p);
    while (lv_lexer_take_word(lexer, "IF") || lv_lexer_take_word(lexer, "NOT") || lv_lexer_take_word(lexer, "EXISTS"))
        continue;
    const lv_table_id table = lv_sql_take_table(p);
    if (table == LV_TABLES || !lv_lexer_take_symbol(lexer, '('))
        return skip_rest(p);
    lv_sql_layout *layout = &p->created[table];
    layout->count = 0;
    do {
        if (lv_lexer_at_name(lexer) && !is_at_constraint(lexer) && layout->count < LV_SQL_MAX_COLUMNS)
            layout->columns[layout->count++] = lv_column_named(table, lexer->token.text, lexer->token.length);
        lv_sql_skip_expression(p);
    } while (lv_lexer_take_symbol(lexer, ','));
    return skip_rest(p);
}

static bool add_drop(lv_sql_parser *p, lv_table_id table) {
    return table == LV_TABLES ||
           lv_sql_check_memory(p, lv_journal_add(p->journal, &(lv_entry){LV_OP_DROP, (uint8_t)table}, NULL, NULL));
}

// DROP DATABASE is skipped, since the file may be that of a server's other databases. A dump drops each table too.
static bool read_drop(lv_sql_parser *p, bool is_truncate) {
    lv_lexer *lexer = &p->lexer;
    if (!lv_lexer_take_word(lexer, "TABLE") && !is_truncate)
        return skip_rest(p);
    while (lv_lexer_take_word(lexer, "IF") || lv_lexer_take_word(lexer, "EXISTS"))
        continue;
    while (add_drop(p, lv_sql_take_table(p)) && lv_lexer_take_symbol(lexer, ','))
        continue;
    return skip_rest(p);
}

// Another delimiter is for defining triggers and procedures, whose statements do not run. All is skipped up to the
// next line that sets it back.
static void skip_delimited(lv_lexer *lexer) {
    static const char word[] = "DELIMITER";
    const char *line = lexer->token.text;
    while (*line) {
        line += strspn(line, " \t\r\n");
        const bool is_set = lv_is_word(line, strnlen(line, sizeof word - 1), word);
        const char *delimiter = is_set ? line + sizeof word - 1 + strspn(line + sizeof word - 1, " \t") : "";
        if (delimiter[0] == ';' && delimiter[1] != ';') {
            line = delimiter;
            break;
        }
        line += strcspn(line, "\n");
    }
    lexer->next = line;
    lv_lexer_advance(lexer);
}

static bool read_statement(lv_sql_parser *p) {
    lv_lexer *lexer = &p->lexer;
    if (lv_lexer_take_word(lexer, "INSERT"))
        return lv_sql_read_insert(p, LV_OP_INSERT);
    if (lv_lexer_take_word(lexer, "SET"))
        return read_set(p);
    if (lv_lexer_take_word(lexer, "DELETE"))
        return lv_sql_read_delete(p);
    if (lv_lexer_take_word(lexer, "REPLACE"))
        return lv_sql_read_insert(p, LV_OP_REPLACE);
    if (lv_lexer_take_word(lexer, "UPDATE"))
        return lv_sql_read_update(p);
    if (lv_lexer_take_word(lexer, "CREATE"))
        return read_create(p);
    if (lv_lexer_take_word(lexer, "DROP"))
        return read_drop(p, false);
    if (lv_lexer_take_word(lexer, "TRUNCATE"))
        return read_drop(p, true);
    if (lv_lexer_at_word(lexer, "DELIMITER")) {
        skip_delimited(lexer);
        return true;
    }
    for (size_t i = 0; i < LV_COUNT(HARMLESS); i++)
        if (lv_lexer_at_word(lexer, HARMLESS[i]))
            return skip_rest(p);
    return lv_lexer_expected(lexer, "a SQL statement such as INSERT or DELETE");
}

static bool read_statements(const char *text, const char *encoding, lv_journal *journal, lv_error *err) {
    lv_sql_parser p; // too large to zero for each of many small files
    p.lexer = lv_lexer_start(text, err);
    p.encoding = encoding;
    p.journal = journal;
    p.listed_length = p.variable_count = 0;
    memset(p.labelled, 0, sizeof p.labelled);
    for (lv_table_id table = 0; table < LV_TABLES; table++)
        p.created[table].count = 0;
    while (p.lexer.token.kind != LV_TOKEN_END) {
        p.statement = p.lexer.token.text;
        if (!lv_lexer_take_symbol(&p.lexer, ';') && read_statement(&p) && !lv_lexer_at_end_of_statement(&p.lexer))
            lv_lexer_expected(&p.lexer, "a semicolon to end the statement before");
    }
    return !p.lexer.has_failed;
}

// The lexer takes a carriage return for a space, so line endings need converting only if they are nothing else.
bool lv_server_read_sql(const lv_file *file, const char *encoding, lv_journal *journal, lv_error *err) {
    lv_bytes text = {0};
    const bool ok = lv_file_load(file, (size_t)LV_MAX_SQL_MIB << 20, &text, err) &&
                    lv_encoding_decode(&text, encoding, err) &&
                    (strchr(text.items, '\n') || lv_encoding_normalise(&text, NULL, err)) &&
                    read_statements(text.items, encoding, journal, err);
    free(text.items);
    return ok;
}
