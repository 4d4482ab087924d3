// Keeps the latest distinct warnings for the sidebar, and forwards every warning to another log. Safe from any number
// of threads.
#pragma once

#include "os/path.h"
#include "os/thread.h"

enum { LV_WARNING_LOG_LINES = 200 };

// It must not move while it is open.
typedef struct lv_warning_log {
    lv_log onward;
    lv_mutex *lock; // guards the members below
    lv_paths lines; // the oldest first
    size_t count;   // since it was last cleared
} lv_warning_log;

bool lv_warning_log_open(lv_warning_log *warning_log, lv_log onward, lv_error *err);
void lv_warning_log_close(lv_warning_log *warning_log);

// An lv_log that writes to it.
lv_log lv_warning_log_log(lv_warning_log *warning_log);

size_t lv_warning_log_count(lv_warning_log *warning_log);

// Calls `show` for each line, newest first. `show` must not log a warning, because the lock is held.
void lv_warning_log_read(lv_warning_log *warning_log, void (*show)(const char *line));

void lv_warning_log_clear(lv_warning_log *warning_log);
