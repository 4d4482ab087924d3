// Running code that cannot be trusted with a damaged file. It gets a process of its own, so whether it crashes, hangs
// or eats all memory, the caller gets an error and lives on. One process answers any number of requests.
//
// That is a program which is started afresh, and whose `main` first calls lv_subprocess_serve. A bare fork would not
// do, since another thread may hold a lock at that moment.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "core/error.h"

// What a request may use: so much to begin with, and so much more for each byte that it has been allowed for.
enum {
    LV_SUBPROCESS_SECONDS = 4,
    LV_SUBPROCESS_SECONDS_PER_MIB = 2,
    LV_SUBPROCESS_MIB = 768,
    LV_SUBPROCESS_BYTES_PER_BYTE = 100
};

typedef struct lv_resource_limits lv_resource_limits;

// For the job to call with the size of each file that it takes on.
void lv_resource_limits_raise(lv_resource_limits *limits, uint64_t bytes);

enum { LV_SUBPROCESS_MAX_REQUEST = 1 << 17 }; // bytes

// The job knows only its request, which holds no pointers, and can answer only through `out`.
typedef void lv_subprocess_job(const void *request, size_t size, lv_resource_limits *limits, FILE *out);

// Returns only if the program was not started for this. `name` is its argv[0], which Windows does not need.
void lv_subprocess_serve(const char *name, lv_subprocess_job *job);

// Zero has no process yet. One thread at a time.
typedef struct lv_subprocess {
    const char *program; // that serves; NULL for this one
    struct lv_child *child;
    FILE *answers;
} lv_subprocess;

// Runs in the caller, and is true once it has read one whole answer. It must not trust what it reads, and must fail
// with LV_ERROR_IO if the answer is cut short.
typedef bool lv_subprocess_reader(void *context, FILE *in, lv_error *err);

// Starts the process if there is none. On failure it has been ended.
bool lv_subprocess_request(lv_subprocess *subprocess, const void *request, size_t size, lv_subprocess_reader *reader,
                           void *context, lv_error *err);

// Ends any process. The next request starts another.
void lv_subprocess_end(lv_subprocess *subprocess);
