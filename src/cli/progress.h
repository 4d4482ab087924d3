// A progress line on the terminal. It appears once a task has run for half a second, and is erased when the task ends.
// Nothing is shown when messages go to a file or a pipe.
//
//     lv_progress progress;
//     lv_progress_init(&progress, stderr, lv_output_is_terminal(stderr));
//     lv_progress_begin(&progress, "exporting");
//     lv_progress_set(&progress, 0.5); // shows "exporting: 50%"
//     lv_progress_free(&progress);
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "os/thread.h"

// A background thread points to this struct, so it must not be moved while a task is running.
typedef struct lv_progress {
    FILE *stream;
    bool is_terminal;

    lv_thread *thread; // redraws the line; NULL when no task is shown
    lv_mutex *lock;    // guards the stream and the members below
    const char *task;
    double fraction; // negative until lv_progress_set is called
    int line_width;  // the number of columns to erase
} lv_progress;

void lv_progress_init(lv_progress *progress, FILE *stream, bool is_terminal);

// Starts a task, and ends the previous one. `task` is a short label, which must stay valid until the task ends.
void lv_progress_begin(lv_progress *progress, const char *task);

// Sets the fraction done, from 0 to 1. Until this is called, the line shows the elapsed seconds. The lv_progress is
// passed as a void pointer so that lower layers can use this function as their progress callback.
void lv_progress_set(void *progress, double fraction);

void lv_progress_end(lv_progress *progress);

// Erases the progress line and prints `line` with a newline. Safe from any thread.
void lv_progress_print(lv_progress *progress, const char *line);

// Ends any task. lv_progress_print may still be called afterwards.
void lv_progress_free(lv_progress *progress);
