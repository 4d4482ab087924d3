// The part of os/subprocess.h that each system does in its own way.
#pragma once

#include "os/subprocess.h"

// The name that the new process is given. It stands where the program's would, so no user can type it.
#define LV_CHILD_NAME "landview:isolated"

typedef enum lv_child_end { LV_CHILD_OTHER, LV_CHILD_TOO_SLOW = 103, LV_CHILD_TOO_LARGE } lv_child_end; // exit statuses

typedef struct lv_child lv_child;

// Starts a program, or with NULL this one, and gives the stream that has its answers. NULL on failure, with the cause
// in errno.
lv_child *lv_child_start(const char *program, FILE **answers);

// It raises no signal if the process has gone.
bool lv_child_send(lv_child *child, const void *bytes, size_t size);

// Closes that stream, ends the process if it is still running, and says how it ended.
lv_child_end lv_child_finish(lv_child *child);

// Whether this is the new process. If so it gives its streams, which may be NULL, and from then on a crash is quiet.
bool lv_child_begin(const char *name, FILE **requests, FILE **answers);

// At once, whatever other threads are doing.
_Noreturn void lv_child_exit(lv_child_end end);

static inline lv_child_end lv_child_end_of(unsigned long status) {
    return status == LV_CHILD_TOO_SLOW || status == LV_CHILD_TOO_LARGE ? (lv_child_end)status : LV_CHILD_OTHER;
}
