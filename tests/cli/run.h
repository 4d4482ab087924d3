// Runs commands in the test's own process.
#pragma once

#include "cli/cli.h"
#include "support/check.h"

typedef struct result {
    int status;
    char out[8192], messages[LV_MESSAGE_SIZE * 2];
} result;

static inline void read_back(FILE *stream, char *text, size_t size) {
    rewind(stream);
    text[fread(text, 1, size - 1, stream)] = '\0';
    fclose(stream);
}

// Splits `line` into arguments at spaces, puts `path` in place of the argument `alias`, and returns the exit status.
static inline int run_line(const char *line, const char *alias, const char *path, FILE *out, FILE *messages) {
    char copy[512];
    const char *words[32];
    int count = 0;
    snprintf(copy, sizeof copy, "%s", line);
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " "))
        words[count++] = strcmp(word, alias) == 0 ? path : word;
    return lv_cli_run(count, words, out, messages);
}

// The argument VALE stands for the path of the test dat world.
static inline void run(result *r, const char *line) {
    FILE *out = tmpfile(), *messages = tmpfile();
    assert_that(out && messages);
    r->status = run_line(line, "VALE", VALE, out, messages);
    read_back(out, r->out, sizeof r->out);
    read_back(messages, r->messages, sizeof r->messages);
}

// Runs a command that must succeed. The only message allowed is the warning that ramp.png is steep.
static inline const char *output_of(result *r, const char *line) {
    run(r, line);
    const char *rest = strstr(r->messages, "ramp.png: most slopes") ? strchr(r->messages, '\n') + 1 : r->messages;
    CHECK(r->status == 0 && !*rest, "%s: exit %d: %s", line, r->status, r->messages);
    return r->out;
}

static inline void assert_prints(const char *line, const char *part) {
    result r;
    output_of(&r, line);
    assert_contains(r.out, part);
}

static inline void assert_rejected(const char *line, const char *message) {
    result r;
    run(&r, line);
    CHECK(r.status == 2 && !*r.out, "%s: exit %d: %s", line, r.status, r.out);
    assert_contains(r.messages, message);
}
