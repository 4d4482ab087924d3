#include "base/child.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"

struct lv_child {
    pid_t process;
    FILE *answer;
};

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

lv_child *lv_child_start(lv_isolated_job *job, const void *request, size_t size, FILE **answer) {
    lv_child *child = malloc(sizeof *child);
    int ends[2];
    if (!child || pipe(ends) != 0) {
        free(child);
        return NULL;
    }
    // A program that the host starts meanwhile would otherwise hold the pipe open, and the answer would never end.
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    *answer = child->answer = fdopen(ends[0], "rb");
    child->process = child->answer ? fork() : -1;
    if (child->process == 0) {
        close(ends[0]);
        FILE *out = fdopen(fcntl(ends[1], F_DUPFD, STDERR_FILENO + 1), "wb");
        leave_no_trace();
        lv_child_run(job, request, size, out);
    }
    close(ends[1]);
    if (child->process > 0)
        return child;
    if (child->answer)
        fclose(child->answer);
    else
        close(ends[0]);
    free(child);
    return NULL;
}

lv_child_end lv_child_finish(lv_child *child) {
    fclose(child->answer);
    kill(child->process, SIGKILL); // if it is still there, it has nothing more to say
    int status = 0;
    while (waitpid(child->process, &status, 0) < 0 && errno == EINTR) {
    }
    free(child);
    return lv_child_end_of(WIFEXITED(status) ? (unsigned long)WEXITSTATUS(status) : 0);
}

_Noreturn void lv_child_exit(lv_child_end end) {
    _exit((int)end);
}

void lv_isolate_serve(void) {
}

#endif
