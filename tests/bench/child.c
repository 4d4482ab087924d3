// Measures the time and peak memory of child processes.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"

enum { RUNS = 11, MAX_COMMANDS = 6, MAX_WORDS = 40 };

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

// On Linux a program's peak memory starts from the size of the process that ran it. GNU time, which is tiny, therefore
// stands between this program and the child.
child_result run_child(const char *const *argv) {
    const char *words[MAX_WORDS] = {"time", "--quiet", "--format=%M", "--output=peak.txt"};
    for (size_t i = 0; argv[i]; i++) {
        assert_that(i + 5 < MAX_WORDS);
        words[i + 4] = argv[i];
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "output.txt", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    pid_t pid;
    int status = 0;
    const double start = lv_seconds_now();
    CHECK(posix_spawnp(&pid, words[0], &actions, NULL, (char *const *)words, environ) == 0 &&
              waitpid(pid, &status, 0) == pid && WIFEXITED(status) &&
              WEXITSTATUS(status) <= 1, // 1 means that audit found faults
          "%s failed, or is not installed", argv[0]);
    child_result c = {lv_seconds_now() - start};
    posix_spawn_file_actions_destroy(&actions);
    lv_bytes output = read_file("output.txt"), peak = read_file("peak.txt");
    c.peak_mib = strtod((const char *)peak.items, NULL) / 1024;
    free(peak.items);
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

static const char *after_key(const char *text, const char *key) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const char *found = strstr(text, quoted);
    CHECK(found, "there is no %s in %s", key, text);
    return found + strlen(quoted);
}

double json_number_in(const child_result *result, const char *key) {
    return strtod(after_key(result->output, key), NULL);
}

double json_number_under(const child_result *result, const char *object, const char *key) {
    return strtod(after_key(after_key(result->output, object), key), NULL);
}

void median_json_numbers(const char *const *const *commands, size_t count, const char *key, int runs, double *medians) {
    double values[MAX_COMMANDS][RUNS + 1];
    assert_that(count <= MAX_COMMANDS && runs <= RUNS);
    for (int run = 0; run <= runs; run++) {
        for (size_t i = 0; i < count; i++) {
            const child_result result = run_child(commands[i]);
            values[i][run] = json_number_in(&result, key);
        }
    }
    for (size_t i = 0; i < count; i++)
        medians[i] = median_of(values[i] + 1, (size_t)runs);
}
