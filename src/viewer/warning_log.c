#include "viewer/warning_log.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"

bool lv_journal_open(lv_journal *journal, lv_log onward, lv_error *err) {
    *journal = (lv_journal){onward, lv_mutex_new()};
    return journal->lock || lv_out_of_memory(err);
}

void lv_journal_close(lv_journal *journal) {
    lv_paths_free(&journal->lines);
    lv_mutex_free(journal->lock);
}

static void keep(lv_journal *journal, const char *message) {
    lv_paths *lines = &journal->lines;
    for (size_t i = 0; i < lines->count; i++)
        if (strcmp(lines->items[i], message) == 0) // each reload gives the same again
            return;
    if (lines->count == LV_JOURNAL_LINES) {
        free(lines->items[0]);
        memmove(lines->items, lines->items + 1, --lines->count * LV_ITEM_SIZE(lines));
    }
    lv_paths_add(lines, lv_text_copy(message));
    journal->count++;
}

static void note(void *user, const char *message) {
    lv_journal *journal = user;
    lv_warn(journal->onward, "%s", message);
    lv_mutex_lock(journal->lock);
    keep(journal, message);
    lv_mutex_unlock(journal->lock);
}

lv_log lv_journal_log(lv_journal *journal) {
    return (lv_log){note, journal};
}

size_t lv_journal_count(lv_journal *journal) {
    lv_mutex_lock(journal->lock);
    const size_t count = journal->count;
    lv_mutex_unlock(journal->lock);
    return count;
}

void lv_journal_read(lv_journal *journal, void (*show)(const char *line)) {
    lv_mutex_lock(journal->lock);
    for (size_t i = journal->lines.count; i--;)
        show(journal->lines.items[i]);
    lv_mutex_unlock(journal->lock);
}

void lv_journal_clear(lv_journal *journal) {
    lv_mutex_lock(journal->lock);
    lv_paths_free(&journal->lines);
    journal->count = 0;
    lv_mutex_unlock(journal->lock);
}
