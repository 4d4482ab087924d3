#include "render/cpu_timer.h"

#include <glad/gl.h>
#include <stdbool.h>

#include "os/thread.h"

// Reading the thread's own clock is a system call, and a frame makes thousands of GL calls. The wall clock stands in
// for it over an interval of up to this many seconds, in which the thread cannot have waited for long.
#define MAX_UNBROKEN_INTERVAL 20e-6

static struct {
    double wall, cpu; // at the end of the last interval
    double total;
} timer;

// Returns the processor time since the last call.
static double end_interval(void) {
    const double wall = lv_seconds_now(), before = timer.cpu;
    const bool is_short = wall - timer.wall <= MAX_UNBROKEN_INTERVAL;
    timer.cpu = is_short ? before + wall - timer.wall : lv_thread_cpu_seconds();
    timer.wall = is_short ? wall : lv_seconds_now();
    return timer.cpu - before;
}

static void before_call(const char *name, GLADapiproc function, int count, ...) {
    (void)name, (void)function, (void)count;
    timer.total += end_interval();
}

static void after_call(void *result, const char *name, GLADapiproc function, int count, ...) {
    (void)result, (void)name, (void)function, (void)count;
    end_interval();
}

void lv_cpu_timer_start(void) {
    gladSetGLPreCallback(before_call);
    gladSetGLPostCallback(after_call);
    gladInstallGLDebug();
    timer.total = 0;
    timer.cpu = lv_thread_cpu_seconds();
    timer.wall = lv_seconds_now();
}

double lv_cpu_timer_stop(void) {
    const double total = timer.total + end_interval();
    gladUninstallGLDebug();
    return total;
}
