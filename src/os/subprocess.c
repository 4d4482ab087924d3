#include "os/subprocess.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "os/child.h"
#include "os/process_stats.h"
#include "os/system.h"
#include "os/thread.h"

enum { TICKS_PER_SECOND = 50 };

struct lv_allowance {
    _Atomic uint64_t bytes, ticks;
    _Atomic uint64_t earlier_peak; // of memory
    atomic_bool is_in_use;
};

void lv_allowance_raise(lv_allowance *allowance, uint64_t bytes) {
    if (allowance)
        allowance->bytes += bytes;
}

// Ticks are counted, and no clock is read, so that a computer that sleeps in between costs the job nothing.
static void keep_watch(void *argument) {
    lv_allowance *a = argument;
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
        if (!a->is_in_use)
            continue;
        const uint64_t bytes = a->bytes;
        if (++a->ticks / TICKS_PER_SECOND >= LV_ISOLATE_SECONDS + (bytes * LV_ISOLATE_SECONDS_PER_MIB >> 20))
            lv_child_exit(LV_CHILD_TOO_SLOW);
        if (lv_peak_bytes() > a->earlier_peak + ((uint64_t)LV_ISOLATE_MIB << 20) + bytes * LV_ISOLATE_BYTES_PER_BYTE)
            lv_child_exit(LV_CHILD_TOO_LARGE);
    }
}

// A request is its size, and then its bytes.
void lv_isolate_serve(const char *name, lv_isolated_job *job) {
    FILE *in, *out;
    if (!lv_child_begin(name, &in, &out))
        return;
    lv_allowance allowance = {0};
    char *request = malloc(LV_ISOLATE_MAX_REQUEST);
    if (!in || !out || !request || !lv_thread_start(keep_watch, &allowance))
        lv_child_exit(LV_CHILD_TOO_LARGE);
    uint32_t size;
    while (fread(&size, sizeof size, 1, in) == 1 && size <= LV_ISOLATE_MAX_REQUEST &&
           fread(request, 1, size, in) == size) {
        allowance.earlier_peak = lv_peak_bytes();
        allowance.ticks = 0;
        allowance.bytes = 0;
        allowance.is_in_use = true;
        job(request, size, &allowance, out);
        fflush(out);
        allowance.is_in_use = false;
    }
    lv_child_exit(LV_CHILD_OTHER);
}

static bool explain_end(lv_child_end end, lv_error *err) {
    if (end != LV_CHILD_OTHER)
        return LV_FAIL(err, LV_ERROR_LIMIT, "reading it takes far more %s than its size explains; it may be damaged",
                       end == LV_CHILD_TOO_SLOW ? "time" : "memory");
    return LV_FAIL(err, LV_ERROR_CORRUPT, "it is damaged in a way that stops its reader");
}

bool lv_isolate(lv_isolation *isolation, const void *request, size_t size, lv_isolated_reader *reader, void *context,
                lv_error *err) {
    if (!isolation->child)
        isolation->child = lv_child_start(isolation->program, &isolation->answers);
    lv_child *child = isolation->child;
    if (!child)
        return LV_FAIL(err, LV_ERROR_IO, "its reader, %s, cannot be started: %s",
                       isolation->program ? isolation->program : "a copy of this program", lv_system_reason(errno));
    const bool is_sent =
        lv_child_send(child, &(uint32_t){(uint32_t)size}, sizeof(uint32_t)) && lv_child_send(child, request, size);
    if (is_sent && reader(context, isolation->answers, err))
        return true;
    isolation->child = NULL;
    const lv_child_end end = lv_child_finish(child);
    return (!is_sent || err->code == LV_ERROR_IO) && explain_end(end, err);
}

void lv_isolation_end(lv_isolation *isolation) {
    if (isolation->child)
        lv_child_finish(isolation->child);
    isolation->child = NULL;
}
