// Where the program starts, on every system but Windows.
#include "cli/cli.h"

#ifndef _WIN32

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "formats/importer/job.h"

// An output would otherwise be given the number of a closed stream, and with it our messages. Writing still fails.
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return;
}

// Each file of an export stays open until the last has been written, and a dat world has thousands of textures.
static void allow_many_files(void) {
    enum { WANTED = 1 << 15 };
    struct rlimit max;
    if (getrlimit(RLIMIT_NOFILE, &max) != 0 || max.rlim_cur >= WANTED)
        return;
    max.rlim_cur = max.rlim_max < WANTED ? max.rlim_max : WANTED;
    setrlimit(RLIMIT_NOFILE, &max);
}

int main(int argc, char **argv) {
    lv_subprocess_serve(argv[0], lv_import_job);
    fill_closed_streams();
    allow_many_files();
    signal(SIGXFSZ, SIG_IGN); // so that a limit on the size of files is reported as a full disk is
    return lv_cli_run(argc - 1, (const char *const *)argv + 1, stdout, stderr);
}

#endif
