#include "cli/command.h"

const lv_command lv_command_audit = {.name = "audit", .operands = "[WORLD]", .summary = "", .details = ""};
