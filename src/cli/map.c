#include "cli/command.h"

const lv_command lv_command_map = {.name = "map", .operands = "[WORLD]", .summary = "", .details = ""};
