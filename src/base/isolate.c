#include "base/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/meters.h"

enum { TOO_SLOW = 3, TOO_LARGE = 4 }; // exit statuses
enum { TICKS_PER_SECOND = 50 };

struct lv_allowance {
    _Atomic uint64_t bytes;
};

void lv_allowance_raise(lv_allowance *allowance, uint64_t bytes) {
    allowance->bytes += bytes;
}

// Ticks are counted, and no clock is read, so that a computer that sleeps in between costs the job nothing.
static void *keep_watch(void *argument) {
    const lv_allowance *allowance = argument;
    const uint64_t inherited = lv_peak_bytes();
    for (uint64_t ticks = 0;; ticks++) {
        const uint64_t bytes = allowance->bytes;
        if (ticks / TICKS_PER_SECOND >= LV_ISOLATE_SECONDS + (bytes * LV_ISOLATE_SECONDS_PER_MIB >> 20))
            _exit(TOO_SLOW);
        if (lv_peak_bytes() - inherited > ((uint64_t)LV_ISOLATE_MIB << 20) + bytes * LV_ISOLATE_BYTES_PER_BYTE)
            _exit(TOO_LARGE);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
    }
}

// A crash must end this process, and quietly: no handler of the caller's, no message, no core file.
static void leave_no_trace(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM};
    for (size_t i = 0; i < LV_COUNT(fatal); i++)
        signal(fatal[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
}

static _Noreturn void run_job(lv_isolated_job *job, const void *context, int descriptor) {
    FILE *out = fdopen(fcntl(descriptor, F_DUPFD, STDERR_FILENO + 1), "wb");
    leave_no_trace();
    lv_allowance allowance = {0};
    pthread_t watch;
    if (!out || pthread_create(&watch, NULL, keep_watch, &allowance) != 0)
        _exit(TOO_LARGE);
    job(context, &allowance, out);
    fflush(out);
    _exit(0);
}

static bool explain_end(int status, lv_error *err) {
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (code == TOO_SLOW || code == TOO_LARGE)
        return LV_FAIL(err, LV_ERROR_LIMIT, "reading it takes far more %s than its size explains; it may be damaged",
                       code == TOO_SLOW ? "time" : "memory");
    return LV_FAIL(err, LV_ERROR_CORRUPT, "it is damaged in a way that stops its reader");
}

static bool fail_to_start(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_IO, "its reader cannot be started: %s", strerror(errno));
}

static bool read_answer(int descriptor, lv_isolated_reader *reader, void *context, lv_error *err) {
    FILE *in = fdopen(descriptor, "rb");
    if (!in) {
        close(descriptor);
        return lv_out_of_memory(err);
    }
    const bool ok = reader(context, in, err);
    fclose(in);
    return ok;
}

bool lv_isolate(lv_isolated_job *job, lv_isolated_reader *reader, void *context, lv_error *err) {
    int ends[2];
    if (pipe(ends) != 0)
        return fail_to_start(err);
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_job(job, context, ends[1]);
    }
    if (child < 0) {
        fail_to_start(err);
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    close(ends[1]);
    const bool ok = read_answer(ends[0], reader, context, err);
    kill(child, SIGKILL); // if it is still there, it has nothing more to say
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return ok || (err->code == LV_ERROR_IO && explain_end(status, err));
}
