#include "base/isolate.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/child.h"
#include "base/meters.h"
#include "base/system.h"
#include "base/thread.h"

enum { TICKS_PER_SECOND = 50 };

struct lv_allowance {
    _Atomic uint64_t bytes;
};

void lv_allowance_raise(lv_allowance *allowance, uint64_t bytes) {
    if (allowance)
        allowance->bytes += bytes;
}

// Ticks are counted, and no clock is read, so that a computer that sleeps in between costs the job nothing.
static void keep_watch(void *argument) {
    const lv_allowance *allowance = argument;
    const uint64_t inherited = lv_peak_bytes(); // an estimate, which a later one may fall short of
    for (uint64_t ticks = 0;; ticks++) {
        const uint64_t bytes = allowance->bytes;
        if (ticks / TICKS_PER_SECOND >= LV_ISOLATE_SECONDS + (bytes * LV_ISOLATE_SECONDS_PER_MIB >> 20))
            lv_child_exit(LV_CHILD_TOO_SLOW);
        if (lv_peak_bytes() > inherited + ((uint64_t)LV_ISOLATE_MIB << 20) + bytes * LV_ISOLATE_BYTES_PER_BYTE)
            lv_child_exit(LV_CHILD_TOO_LARGE);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
    }
}

_Noreturn void lv_child_run(lv_isolated_job *job, const void *request, size_t size, FILE *out) {
    lv_allowance allowance = {0};
    if (!out || !lv_thread_start(keep_watch, &allowance))
        lv_child_exit(LV_CHILD_TOO_LARGE);
    job(request, size, &allowance, out);
    fflush(out);
    lv_child_exit(LV_CHILD_OTHER);
}

static bool explain_end(lv_child_end end, lv_error *err) {
    if (end != LV_CHILD_OTHER)
        return LV_FAIL(err, LV_ERROR_LIMIT, "reading it takes far more %s than its size explains; it may be damaged",
                       end == LV_CHILD_TOO_SLOW ? "time" : "memory");
    return LV_FAIL(err, LV_ERROR_CORRUPT, "it is damaged in a way that stops its reader");
}

bool lv_isolate(lv_isolated_job *job, const void *request, size_t size, lv_isolated_reader *reader, void *context,
                lv_error *err) {
    FILE *answer;
    lv_child *child = lv_child_start(job, request, size, &answer);
    if (!child)
        return LV_FAIL(err, LV_ERROR_IO, "its reader cannot be started: %s", lv_system_reason(errno));
    const bool ok = reader(context, answer, err);
    const lv_child_end end = lv_child_finish(child);
    return ok || (err->code == LV_ERROR_IO && explain_end(end, err));
}
