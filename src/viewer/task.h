// Work on another thread, which the window starts, polls and may cancel.
#pragma once

#include "os/thread.h"
#include "tools/records/sweep.h"

typedef bool lv_task_function(void *context, lv_monitor monitor, lv_error *err);

// Zero is idle. A task must not move while it is running.
typedef struct lv_task {
    bool is_running; // until it has been collected or stopped
    _Atomic double progress;
    bool ok; // this and `err` are valid once it has been collected
    lv_error err;

    lv_task_function *run;
    void *context;
    lv_thread *thread;
    atomic_bool is_done, is_cancelled;
} lv_task;

// The task must be idle.
void lv_task_start(lv_task *task, lv_task_function *run, void *context);

// Returns true once, when the task has finished, and leaves it idle.
bool lv_task_collect(lv_task *task);

// Cancels any work, and waits for it to end.
void lv_task_stop(lv_task *task);
