// Times other programs.
#define _DEFAULT_SOURCE // NOLINT(*-reserved-identifier,cert-*): for wait4

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"

enum { TURNS = 11, MAX_RACERS = 6 };

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

// A child's peak memory starts from what its parent has had. This has Linux forget that.
static void forget_own_peak(void) {
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (control) {
        fputs("5", control);
        fclose(control);
    }
}

child run_child(const char *const *words) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "output.txt", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    lv_memory_trim();
    forget_own_peak();
    pid_t id;
    int status = 0;
    struct rusage usage;
    const double start = lv_seconds_now();
    CHECK(posix_spawnp(&id, words[0], &actions, NULL, (char *const *)words, environ) == 0 &&
              wait4(id, &status, 0, &usage) == id && WIFEXITED(status) && WEXITSTATUS(status) <= 1, // 1 is a finding
          "%s failed, or is not installed", words[0]);
    child c = {lv_seconds_now() - start, (double)usage.ru_maxrss / 1024};
    posix_spawn_file_actions_destroy(&actions);
    lv_bytes output = read_file("output.txt");
    snprintf(c.output, sizeof c.output, "%s", output.items);
    free(output.items);
    return c;
}

double median_of(double *values, size_t count) {
    lv_sort_numbers(values, count);
    return values[count / 2];
}

void race(const char *const *const *commands, size_t count, child *results) {
    double seconds[MAX_RACERS][TURNS + 1], peaks[MAX_RACERS][TURNS + 1];
    assert_that(count <= MAX_RACERS);
    for (int turn = 0; turn <= TURNS; turn++) {
        for (size_t i = 0; i < count; i++) {
            results[i] = run_child(commands[i]);
            seconds[i][turn] = results[i].seconds;
            peaks[i][turn] = results[i].peak_mib;
        }
    }
    for (size_t i = 0; i < count; i++) {
        results[i].seconds = median_of(seconds[i] + 1, TURNS);
        results[i].peak_mib = median_of(peaks[i] + 1, TURNS);
    }
}

double number_after(const child *c, const char *key) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const char *found = strstr(c->output, quoted);
    CHECK(found, "there is no %s in %s", key, c->output);
    return strtod(found + strlen(quoted), NULL);
}
