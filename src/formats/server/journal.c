#include "formats/server/journal.h"

#include <string.h>

#include "core/text.h"

enum { HEAD_CELLS = sizeof(lv_entry) / sizeof(lv_cell) };

bool lv_journal_add(lv_journal *journal, const lv_entry *head, const void *cells, const char *text) {
    char kept[LV_MAX_ENTRY_TEXT];
    size_t length = text && *text ? strlen(text) : 0;
    if (length >= sizeof kept) {
        *kept = '\0';
        lv_text_append(kept, sizeof kept, text);
        text = kept;
        length = strlen(kept);
    }
    const uint8_t text_cells = (uint8_t)(length ? length / sizeof(lv_cell) + 1 : 0);
    const size_t size = (size_t)HEAD_CELLS + head->cell_count + text_cells;
    if (!LV_RESERVE(journal, size))
        return false;
    lv_cell *to = journal->items + journal->count;
    to[size - 1].u = 0;
    memcpy(to, head, sizeof *head);
    ((lv_entry *)to)->text_cells = text_cells;
    if (head->cell_count)
        memcpy(to + HEAD_CELLS, cells, head->cell_count * sizeof *to);
    if (length)
        memcpy(to + HEAD_CELLS + head->cell_count, text, length);
    journal->count += size;
    return true;
}

bool lv_journal_add_row(lv_journal *journal, lv_operation operation, lv_table_id table, size_t line,
                        const lv_cell *cells, const char *text) {
    const lv_entry head = {(uint8_t)operation, (uint8_t)table, (uint8_t)lv_table_info_of(table)->cell_count,
                           .line = (uint32_t)line};
    return lv_journal_add(journal, &head, cells, text);
}

bool lv_journal_add_delete(lv_journal *journal, lv_table_id table, size_t line, uint32_t value) {
    return lv_journal_add(journal, &(lv_entry){LV_OP_DELETE, (uint8_t)table, 2, .line = (uint32_t)line},
                          &(lv_term){0, LV_COLUMN_UNSIGNED, LV_EQUAL, {value}}, NULL);
}

const lv_entry *lv_journal_next(const lv_journal *journal, size_t *at) {
    const lv_entry *entry = *at < journal->count ? (const lv_entry *)(journal->items + *at) : NULL;
    if (entry)
        *at += (size_t)HEAD_CELLS + entry->cell_count + entry->text_cells;
    return entry;
}
