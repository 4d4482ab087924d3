#include "os/child.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ;

// One socket, the child's standard input, carries both requests and responses.
struct lv_child {
    pid_t process;
    FILE *responses;
};

// The sockets are close-on-exec. If a program that the host starts inherited them, a truncated response would never
// reach end-of-file.
static bool open_sockets(int ends[2]) {
#ifdef SOCK_CLOEXEC
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
#else
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
#endif
}

// The child's standard output and error go to /dev/null, which silences its libraries.
static bool spawn(const char *program, int socket, pid_t *process) {
    char own_path[PATH_MAX] = "/proc/self/exe", name[] = LV_CHILD_NAME;
#ifdef __APPLE__
    _NSGetExecutablePath(own_path, &(uint32_t){sizeof own_path});
#endif
    posix_spawn_file_actions_t actions;
    errno = posix_spawn_file_actions_init(&actions);
    if (errno)
        return false;
    int failure = posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    for (int stream = STDOUT_FILENO; !failure && stream <= STDERR_FILENO; stream++)
        failure = posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    if (!failure)
        failure = posix_spawn(process, program ? program : own_path, &actions, NULL, (char *[]){name, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    return !failure;
}

lv_child *lv_child_start(const char *program, FILE **responses) {
    lv_child *child = malloc(sizeof *child);
    int ends[2];
    if (!child || !open_sockets(ends)) {
        free(child);
        return NULL;
    }
    *responses = child->responses = fdopen(ends[0], "rb");
    const bool ok = child->responses && spawn(program, ends[1], &child->process);
    const int saved_errno = errno;
    close(ends[1]);
    if (ok)
        return child;
    if (child->responses)
        fclose(child->responses);
    else
        close(ends[0]);
    free(child);
    errno = saved_errno;
    return NULL;
}

bool lv_child_send(lv_child *child, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send(fileno(child->responses), (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent < 0 ? 0 : (size_t)sent;
    }
    return true;
}

lv_child_status lv_child_finish(lv_child *child) {
    fclose(child->responses);
    kill(child->process, SIGKILL); // no more output is needed from it
    int status = 0;
    while (waitpid(child->process, &status, 0) < 0 && errno == EINTR) {
    }
    free(child);
    return lv_child_status_of(WIFEXITED(status) ? (unsigned long)WEXITSTATUS(status) : 0);
}

bool lv_child_begin(const char *name, FILE **requests, FILE **responses) {
    if (!name || strcmp(name, LV_CHILD_NAME) != 0)
        return false;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    *requests = stdin;
    *responses = fdopen(dup(STDIN_FILENO), "wb");
    return true;
}

_Noreturn void lv_child_exit(lv_child_status status) {
    _exit((int)status);
}

#endif
