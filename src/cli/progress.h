// A line on the terminal that says what is taking so long. It shows only after half a second, and is wiped at the end.
// Where messages go to a file or a pipe, there is none.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "os/thread.h"

// Set the first two members and leave the rest zero. It must stay where it is.
typedef struct lv_progress {
    FILE *stream;
    bool is_terminal;

    lv_thread *ticker;
    lv_mutex *lock; // for the rest, and the stream
    const char *task;
    double fraction;
    int shown; // columns
} lv_progress;

// Ends any task before it. `task` is a few words, and must last until the end.
void lv_progress_begin(lv_progress *progress, const char *task);

// How much is done, from 0 to 1. Until this is called, the line counts seconds instead.
// It takes the lv_progress as a context, so that lower layers can be given it to call.
void lv_progress_set(void *progress, double fraction);

void lv_progress_end(lv_progress *progress);

// Prints a line of its own. Any thread may.
void lv_progress_print(lv_progress *progress, const char *line);

void lv_progress_free(lv_progress *progress);
