// A journal: what one content file does to the tables, as a packed list of entries. Files are read into journals in
// parallel, and the journals are then replayed in order (replay.h). The window keeps them, so that it has to read only
// the file that has changed.
#pragma once

#include "core/array.h"
#include "formats/server/tables.h"

typedef enum lv_operation {
    LV_OP_INSERT,        // these four have the cells of a row
    LV_OP_REPLACE,       // deletes a row that has the same key, with those that refer to it
    LV_OP_UPSERT,        // takes the place of such a row, and keeps those
    LV_OP_INSERT_IGNORE, // yields to it
    LV_OP_DELETE,        // these two have terms
    LV_OP_UPDATE,
    LV_OP_DROP, // empties a table, and leaves the rows that refer to it
} lv_operation;

typedef enum lv_relation { LV_LESS = 1, LV_EQUAL = 2, LV_GREATER = 4, LV_ASSIGN = 8 } lv_relation;

// One condition of a WHERE, all of which must hold, or one assignment of an UPDATE.
typedef struct lv_term {
    uint8_t cell, type; // an lv_column_type
    uint16_t relations; // a set of lv_relation
    lv_cell value;
} lv_term;

enum { LV_MAX_TERMS = 32, LV_MAX_ENTRY_TEXT = 256 }; // longer text is cut short

// Its text, if it has any, follows its cells.
typedef struct lv_entry {
    uint8_t operation, table;
    uint8_t cell_count, text_cells;
    uint32_t line;
    lv_cell cells[];
} lv_entry;

typedef LV_ARRAY(lv_cell) lv_journal;

// `cells` holds `head->cell_count` cells, or half as many terms. `text` may be NULL. False when memory ran out.
bool lv_journal_add(lv_journal *journal, const lv_entry *head, const void *cells, const char *text);

// Adds a row's entry.
bool lv_journal_add_row(lv_journal *journal, lv_operation operation, lv_table_id table, size_t line,
                        const lv_cell *cells, const char *text);

// Adds a DELETE of the rows that have this value in cell 0.
bool lv_journal_add_delete(lv_journal *journal, lv_table_id table, size_t line, uint32_t value);

// Returns the entry at `*at`, and moves that to the next. NULL at the end.
const lv_entry *lv_journal_next(const lv_journal *journal, size_t *at);

static inline const char *lv_entry_text(const lv_entry *entry) {
    return entry->text_cells ? (const char *)(entry->cells + entry->cell_count) : "";
}
