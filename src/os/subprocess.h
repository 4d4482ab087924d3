// Running code that cannot be trusted with a damaged file. It gets a process of its own, so whether it crashes, hangs
// or eats all memory, the caller gets an error and lives on. One process answers any number of requests.
//
// That is a program which is started afresh, and whose `main` first calls lv_isolate_serve. A bare fork would not do,
// since another thread may hold a lock at that moment.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "core/error.h"

// What a request may use: so much to begin with, and so much more for each byte that it has been allowed for.
enum { LV_ISOLATE_SECONDS = 4, LV_ISOLATE_SECONDS_PER_MIB = 2, LV_ISOLATE_MIB = 768, LV_ISOLATE_BYTES_PER_BYTE = 100 };

typedef struct lv_allowance lv_allowance;

// For the job to call with the size of each file that it takes on.
void lv_allowance_raise(lv_allowance *allowance, uint64_t bytes);

enum { LV_ISOLATE_MAX_REQUEST = 1 << 17 }; // bytes

// The job knows only its request, which holds no pointers, and can answer only through `out`.
typedef void lv_isolated_job(const void *request, size_t size, lv_allowance *allowance, FILE *out);

// Returns only if the program was not started for this. `name` is its argv[0], which Windows does not need.
void lv_isolate_serve(const char *name, lv_isolated_job *job);

// Zero has no process yet. One thread at a time.
typedef struct lv_isolation {
    const char *program; // that serves; NULL for this one
    struct lv_child *child;
    FILE *answers;
} lv_isolation;

// Runs in the caller, and is true once it has read one whole answer. It must not trust what it reads, and must fail
// with LV_ERROR_IO if the answer is cut short.
typedef bool lv_isolated_reader(void *context, FILE *in, lv_error *err);

// Starts the process if there is none. On failure it has been ended.
bool lv_isolate(lv_isolation *isolation, const void *request, size_t size, lv_isolated_reader *reader, void *context,
                lv_error *err);

// Ends any process. The next request starts another.
void lv_isolation_end(lv_isolation *isolation);
