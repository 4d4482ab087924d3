// A sweep does something for each of many records or landblocks, on all cores, and takes the results in order. Only a
// batch of results is in memory at a time.
#pragma once

#include <stdatomic.h>

#include "os/file.h"

// How a long task is watched. Each member may be NULL.
typedef struct lv_monitor {
    void (*progress)(void *user, double fraction); // called on the task's own thread
    void *user;
    const atomic_bool *is_cancelled; // once it is set, the task soon fails
} lv_monitor;

typedef struct lv_sweep {
    size_t count, grain; // the number of items, and how many of them one thread takes at a time

    // Appends an item's results to `out`, on any thread. False when memory ran out.
    bool (*produce)(void *context, size_t index, lv_bytes *out);

    // Takes the results of some items, on the caller's thread. They are aligned for any type.
    bool (*consume)(void *context, const void *results, size_t size, lv_error *err);

    void *context;
    lv_monitor monitor;
} lv_sweep;

bool lv_sweep_run(const lv_sweep *sweep, lv_error *err);

// Appends one struct to a sweep's results.
#define LV_EMIT(out, item) lv_bytes_append(out, (const char *)(item), sizeof *(item))
