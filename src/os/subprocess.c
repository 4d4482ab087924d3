#include "os/subprocess.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "os/child.h"
#include "os/memory.h"
#include "os/system.h"
#include "os/thread.h"

enum { TICKS_PER_SECOND = 50 };

struct lv_resource_limits {
    _Atomic uint64_t bytes, ticks;
    _Atomic uint64_t baseline_peak; // the peak resident bytes before this job
    atomic_bool is_job_running;
};

void lv_resource_limits_raise(lv_resource_limits *limits, uint64_t bytes) {
    if (limits)
        limits->bytes += bytes;
}

// Counts ticks instead of reading a clock, so that time during which the computer is suspended does not count.
static void watchdog(void *argument) {
    lv_resource_limits *limits = argument;
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
        if (!limits->is_job_running)
            continue;
        const uint64_t bytes = limits->bytes;
        if (++limits->ticks / TICKS_PER_SECOND >= LV_SUBPROCESS_SECONDS + (bytes * LV_SUBPROCESS_SECONDS_PER_MIB >> 20))
            lv_child_exit(LV_CHILD_TIME_LIMIT);
        if (lv_peak_resident_bytes() >
            limits->baseline_peak + ((uint64_t)LV_SUBPROCESS_MIB << 20) + bytes * LV_SUBPROCESS_BYTES_PER_BYTE)
            lv_child_exit(LV_CHILD_MEMORY_LIMIT);
    }
}

// Each request is a uint32_t size followed by that many bytes.
void lv_subprocess_serve(const char *name, lv_subprocess_job *job) {
    FILE *in, *out;
    if (!lv_child_begin(name, &in, &out))
        return;
    lv_resource_limits limits = {0};
    char *request = malloc(LV_SUBPROCESS_MAX_REQUEST);
    if (!in || !out || !request || !lv_thread_start(watchdog, &limits))
        lv_child_exit(LV_CHILD_MEMORY_LIMIT);
    uint32_t size;
    while (fread(&size, sizeof size, 1, in) == 1 && size <= LV_SUBPROCESS_MAX_REQUEST &&
           fread(request, 1, size, in) == size) {
        limits.baseline_peak = lv_peak_resident_bytes();
        limits.ticks = 0;
        limits.bytes = 0;
        limits.is_job_running = true;
        job(request, size, &limits, out);
        fflush(out);
        limits.is_job_running = false;
    }
    lv_child_exit(LV_CHILD_OTHER);
}

static bool report_exit(lv_child_status status, lv_error *err) {
    if (status != LV_CHILD_OTHER)
        return LV_FAIL(err, LV_ERROR_LIMIT,
                       "reading it takes far more %s than a file of its size should; it may be damaged",
                       status == LV_CHILD_TIME_LIMIT ? "time" : "memory");
    return LV_FAIL(err, LV_ERROR_CORRUPT, "it is damaged, and crashed the importer");
}

bool lv_subprocess_request(lv_subprocess *subprocess, const void *request, size_t size, lv_subprocess_reader *reader,
                           void *context, lv_error *err) {
    if (!subprocess->child)
        subprocess->child = lv_child_start(subprocess->program, &subprocess->responses);
    lv_child *child = subprocess->child;
    if (!child)
        return LV_FAIL(err, LV_ERROR_IO, "the importer, %s, cannot be started: %s",
                       subprocess->program ? subprocess->program : "a copy of this program", lv_system_strerror(errno));
    const bool is_sent =
        lv_child_send(child, &(uint32_t){(uint32_t)size}, sizeof(uint32_t)) && lv_child_send(child, request, size);
    if (is_sent && reader(context, subprocess->responses, err))
        return true;
    subprocess->child = NULL;
    const lv_child_status status = lv_child_finish(child);
    return (!is_sent || err->code == LV_ERROR_IO) && report_exit(status, err);
}

void lv_subprocess_end(lv_subprocess *subprocess) {
    if (subprocess->child)
        lv_child_finish(subprocess->child);
    subprocess->child = NULL;
}
