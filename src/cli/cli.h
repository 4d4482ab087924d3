// The command line.
#pragma once

#include <stdio.h>

enum { LV_EXIT_DONE = 0, LV_EXIT_FAULTS = 1, LV_EXIT_FAILED = 2 };

// `words` are the arguments after the program's name. Results go to `out`, warnings and errors to `messages`.
// Returns the exit status.
int lv_cli_run(int count, const char *const *words, FILE *out, FILE *messages);
