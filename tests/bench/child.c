// Measures the time and peak memory of child processes.
#define _DEFAULT_SOURCE // NOLINT(*-reserved-identifier,cert-*): for wait4

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"

enum { RUNS = 11, MAX_COMMANDS = 6 };

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

// On Linux a child inherits its parent's peak resident set size, so the parent's is reset first.
static void reset_peak_rss(void) {
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (control) {
        fputs("5", control);
        fclose(control);
    }
}

child_result run_child(const char *const *argv) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "output.txt", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    lv_memory_trim();
    reset_peak_rss();
    pid_t pid;
    int status = 0;
    struct rusage usage;
    const double start = lv_seconds_now();
    CHECK(posix_spawnp(&pid, argv[0], &actions, NULL, (char *const *)argv, environ) == 0 &&
              wait4(pid, &status, 0, &usage) == pid && WIFEXITED(status) &&
              WEXITSTATUS(status) <= 1, // 1 means that audit found faults
          "%s failed, or is not installed", argv[0]);
    child_result c = {lv_seconds_now() - start, (double)usage.ru_maxrss / 1024};
    posix_spawn_file_actions_destroy(&actions);
    lv_bytes output = read_file("output.txt");
    snprintf(c.output, sizeof c.output, "%s", output.items);
    free(output.items);
    return c;
}

double median_of(double *values, size_t count) {
    lv_sort_doubles(values, count);
    return values[count / 2];
}

void run_interleaved(const char *const *const *commands, size_t count, child_result *results) {
    double seconds[MAX_COMMANDS][RUNS + 1], peaks[MAX_COMMANDS][RUNS + 1];
    assert_that(count <= MAX_COMMANDS);
    for (int run = 0; run <= RUNS; run++) {
        for (size_t i = 0; i < count; i++) {
            results[i] = run_child(commands[i]);
            seconds[i][run] = results[i].seconds;
            peaks[i][run] = results[i].peak_mib;
        }
    }
    for (size_t i = 0; i < count; i++) {
        results[i].seconds = median_of(seconds[i] + 1, RUNS);
        results[i].peak_mib = median_of(peaks[i] + 1, RUNS);
    }
}

double json_number_in(const child_result *result, const char *key) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const char *found = strstr(result->output, quoted);
    CHECK(found, "there is no %s in %s", key, result->output);
    return strtod(found + strlen(quoted), NULL);
}
