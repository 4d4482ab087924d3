// The parts of the manual page and of shell completion that come from the program's tables of commands and options.
#pragma once

#include <stdio.h>

#include "cli/command.h"

enum { WORDS_SIZE = 512 };

// Every command takes --help and --version.
static inline bool takes(const lv_command *command, lv_option option) {
    return (command->options | LV_OPTION(HELP) | LV_OPTION(VERSION)) >> option & 1;
}

// Each gives words with spaces between, or "" if there is no short list of them.
void values_of(lv_option option, char words[WORDS_SIZE]);
void operands_of(const lv_command *command, char words[WORDS_SIZE]); // beside the names of files

bool is_for_a_file(lv_option option);

// Whether the next word is surely its value.
bool needs_value(lv_option option);

// What follows "dat " in a command's name, or NULL if it is one word.
const char *second_word(const lv_command *command);

// Each writes the part of a template that has its name.
void manual_commands(FILE *out);
void manual_world_options(FILE *out);
void manual_other_options(FILE *out);
void bash_commands(FILE *out);
void bash_values(FILE *out);
void bash_options(FILE *out);
void zsh_commands(FILE *out);
void zsh_options(FILE *out);
void fish_commands(FILE *out);
void fish_options(FILE *out);
