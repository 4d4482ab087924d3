// lv_describe, a build tool that generates the manual page and the shell completion scripts from the program's tables
// of commands and options. It fills in the templates packaging/landview.*.in; see cmake/manual.cmake.
#pragma once

#include <stdio.h>

#include "cli/command.h"

enum { WORDS_SIZE = 512 };

// Every command accepts --help and --version.
static inline bool accepts_option(const lv_command *command, lv_option option) {
    return lv_command_accepted_options(command).has[option];
}

// Both set `words` to the space-separated choices that completion offers, or to "" if there is no short list.
void option_choices(lv_option option, char words[WORDS_SIZE]);
void operand_choices(const lv_command *command, char words[WORDS_SIZE]); // offered in addition to file names

bool value_is_path(lv_option option);

// Returns true if the option always consumes the next argument.
bool needs_value(lv_option option);

// Returns what follows "dat " in a command's name, or NULL if the name is one word.
const char *subcommand_name(const lv_command *command);

// Each function writes the template section of the same name. For example, bash_values replaces "%%bash-values".
void manual_commands(FILE *out);
void manual_options(FILE *out);
void bash_commands(FILE *out);
void bash_values(FILE *out);
void bash_options(FILE *out);
void zsh_commands(FILE *out);
void zsh_options(FILE *out);
void fish_commands(FILE *out);
void fish_options(FILE *out);
