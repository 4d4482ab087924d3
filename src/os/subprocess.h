// Runs code that cannot be trusted with damaged files in a separate process. If that code crashes, hangs or exhausts
// memory, the caller only gets an error. One child process serves any number of requests.
//
//     lv_subprocess_serve(argv[0], import_job); // first in main; returns at once in the parent
//     ...
//     lv_subprocess child = {0};
//     const bool ok = lv_subprocess_request(&child, path, strlen(path) + 1, read_model, &model, err);
//     lv_subprocess_end(&child);
//
// The child is a newly started program. A plain fork would be unsafe, because another thread may hold a lock.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "core/error.h"

// The time and memory limits of a request: a base amount, plus an amount for the bytes that have been passed to
// lv_resource_limits_raise.
enum {
    LV_SUBPROCESS_SECONDS = 4,
    LV_SUBPROCESS_SECONDS_PER_MIB = 2,
    LV_SUBPROCESS_MIB = 768,
    LV_SUBPROCESS_BYTES_PER_BYTE = 100
};

typedef struct lv_resource_limits lv_resource_limits;

// The job calls this with the size of each file that it reads. Accepts NULL.
void lv_resource_limits_raise(lv_resource_limits *limits, uint64_t bytes);

enum { LV_SUBPROCESS_MAX_REQUEST = 1 << 17 }; // bytes

// Runs in the child. The request must contain no pointers, and the job can respond only through `out`.
typedef void lv_subprocess_job(const void *request, size_t size, lv_resource_limits *limits, FILE *out);

// In the child, serves requests and never returns. In any other process it returns at once. `name` is argv[0], which
// Windows does not need.
void lv_subprocess_serve(const char *name, lv_subprocess_job *job);

// The child is started by the first request. Not thread-safe.
typedef struct lv_subprocess {
    const char *program; // the program to start, or NULL for this executable
    struct lv_child *child;
    FILE *responses;
} lv_subprocess;

// Runs in the parent, and returns true once it has read one whole response. It must validate what it reads, and must
// fail with LV_ERROR_IO if the response is truncated.
typedef bool lv_subprocess_reader(void *context, FILE *in, lv_error *err);

// Sends a request and reads its response, starting the child if necessary. Any failure ends the child.
bool lv_subprocess_request(lv_subprocess *subprocess, const void *request, size_t size, lv_subprocess_reader *reader,
                           void *context, lv_error *err);

// Ends the child, if there is one. The next request starts another.
void lv_subprocess_end(lv_subprocess *subprocess);
