// Help, made from the tables of commands and options.
#pragma once

#include "cli/command.h"

// In the order that help lists them. NULL past the last.
const lv_command *lv_command_at(size_t index);

void lv_help_overview(FILE *out, const lv_command *const *commands, size_t count);
void lv_help_command(FILE *out, const lv_command *command);
