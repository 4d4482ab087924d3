// The part of base/isolate.h that each system does in its own way, and what those ways share.
#pragma once

#include "base/isolate.h"

typedef enum lv_child_end { LV_CHILD_OTHER, LV_CHILD_TOO_SLOW = 103, LV_CHILD_TOO_LARGE } lv_child_end; // exit statuses

typedef struct lv_child lv_child;

// Starts the job, and gives the stream that has its answer. NULL on failure, with the cause in errno.
lv_child *lv_child_start(lv_isolated_job *job, const void *request, size_t size, FILE **answer);

// Closes that stream, ends the job if it is still running, and says how it ended.
lv_child_end lv_child_finish(lv_child *child);

// For the new process: does the job within its allowance, and exits. `out` may be NULL if it could not be opened.
_Noreturn void lv_child_run(lv_isolated_job *job, const void *request, size_t size, FILE *out);

// At once, whatever other threads are doing.
_Noreturn void lv_child_exit(lv_child_end end);

static inline lv_child_end lv_child_end_of(unsigned long status) {
    return status == LV_CHILD_TOO_SLOW || status == LV_CHILD_TOO_LARGE ? (lv_child_end)status : LV_CHILD_OTHER;
}
