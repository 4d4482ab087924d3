// The platform-specific part of os/subprocess.h: starting, talking to and ending the child process.
#pragma once

#include "os/subprocess.h"

// The child's argv[0]. It is in the place of the program's name, so no command line that a user types can match it.
#define LV_CHILD_NAME "landview:isolated"

// The child's exit status.
typedef enum lv_child_status { LV_CHILD_OTHER, LV_CHILD_TIME_LIMIT = 103, LV_CHILD_MEMORY_LIMIT } lv_child_status;

typedef struct lv_child lv_child;

// Starts `program`, or this executable if it is NULL, and sets `responses` to the stream that the child writes to. On
// failure it returns NULL and sets errno.
lv_child *lv_child_start(const char *program, FILE **responses);

// Sends bytes to the child. If the child has exited, this fails without raising SIGPIPE.
bool lv_child_send(lv_child *child, const void *bytes, size_t size);

// Closes the response stream, kills the child if it is still running, frees it, and returns how it ended.
lv_child_status lv_child_finish(lv_child *child);

// Returns true if this process is the child. It then sets the streams, which are NULL on failure, and turns off core
// dumps and crash dialogs.
bool lv_child_begin(const char *name, FILE **requests, FILE **responses);

// Exits immediately, whatever other threads are doing.
_Noreturn void lv_child_exit(lv_child_status status);

static inline lv_child_status lv_child_status_of(unsigned long exit_code) {
    return exit_code == LV_CHILD_TIME_LIMIT || exit_code == LV_CHILD_MEMORY_LIMIT ? (lv_child_status)exit_code
                                                                                  : LV_CHILD_OTHER;
}
