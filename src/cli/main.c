// The entry point on POSIX systems. Windows uses main_windows.c.
#include "cli/cli.h"

#ifndef _WIN32

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "formats/importer/job.h"

// If a standard stream is closed, an output file could be given its descriptor and would then receive our messages. The
// placeholder is read-only, so writing to the stream still fails.
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return;
}

// Each file of an export stays open until the last has been written, and a dat world has thousands of textures.
static void raise_open_file_limit(void) {
    enum { WANTED_FILES = 1 << 15 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= WANTED_FILES)
        return;
    limit.rlim_cur = limit.rlim_max < WANTED_FILES ? limit.rlim_max : WANTED_FILES;
    setrlimit(RLIMIT_NOFILE, &limit);
}

int main(int argc, char **argv) {
    lv_subprocess_serve(argv[0], lv_import_job); // does not return if this process is a model importer
    reserve_standard_streams();
    raise_open_file_limit();
    signal(SIGXFSZ, SIG_IGN); // exceeding the file size limit then becomes an ordinary write error
    return lv_cli_run(argc - 1, (const char *const *)argv + 1, stdout, stderr);
}

#endif
