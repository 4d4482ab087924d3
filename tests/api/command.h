// Running the program's commands within a test.
#pragma once

#include "cli/run.h"

// Runs a command line, which must succeed, and writes its output to the file `path`. The line is split at spaces, and
// the word WORLD is replaced by `world`.
static inline void run_into(const char *path, const char *line, const char *world) {
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    const int status = run_line(line, "WORLD", world, out, stderr);
    fclose(out);
    CHECK(status == 0, "%s: exit %d", line, status);
}

static inline void assert_same_files(const char *path, const char *other_path) {
    const lv_bytes a = read_file(path), b = read_file(other_path);
    CHECK(a.count > 20 && a.count == b.count && memcmp(a.items, b.items, a.count) == 0, "%s differs from %s", path,
          other_path);
    free(a.items);
    free(b.items);
}
