// The command line: parses the arguments, runs one command and reports its errors. main() and the tests both call this.
//
//     const char *const argv[] = {"height", "demo", "900", "900"};
//     const int status = lv_cli_run(4, argv, stdout, stderr);
//
// command.h explains how to add a command.
#pragma once

#include <stdio.h>

enum {
    LV_EXIT_DONE = 0,
    LV_EXIT_FAULTS = 1, // a check ran to completion and found faults
    LV_EXIT_FAILED = 2, // the command could not be carried out
};

// `argv` holds the arguments after the program's name. Results go to `out`, and warnings, errors and progress go to
// `messages`. Returns the exit status.
int lv_cli_run(int argc, const char *const *argv, FILE *out, FILE *messages);
