// Keeps the latest warnings for the window to show, once each, and passes all on. Safe from any number of threads.
#pragma once

#include "os/path.h"
#include "os/thread.h"

enum { LV_JOURNAL_LINES = 200 };

// It must stay where it is once it is open.
typedef struct lv_journal {
    lv_log onward;
    lv_mutex *lock; // for the rest
    lv_paths lines; // the oldest first
    size_t count;   // since it was last cleared
} lv_journal;

bool lv_journal_open(lv_journal *journal, lv_log onward, lv_error *err);
void lv_journal_close(lv_journal *journal);

lv_log lv_journal_log(lv_journal *journal);

size_t lv_journal_count(lv_journal *journal);

// The latest first. `show` must not warn.
void lv_journal_read(lv_journal *journal, void (*show)(const char *line));

void lv_journal_clear(lv_journal *journal);
