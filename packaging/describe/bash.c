// Writes the generated sections of landview.bash.in.
#include "describe.h"

void bash_commands(FILE *out) {
    const lv_command *command;
    fputs("    commands='dat", out);
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++)
        if (!subcommand_name(command))
            fprintf(out, " %s", command->name);
    fputs("'\n    dat_commands='", out);
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++)
        if (subcommand_name(command))
            fprintf(out, " %s", subcommand_name(command));
    fputs("'\n", out);
}

static void write_names(FILE *out, lv_option option, const char *separator) {
    const lv_option_info *info = lv_option_get_info(option);
    fprintf(out, "%s%s%s", info->name, info->alias ? separator : "", info->alias ? info->alias : "");
}

void bash_values(FILE *out) {
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (!needs_value(option))
            continue;
        char words[WORDS_SIZE];
        option_choices(option, words);
        fputs("    ", out);
        write_names(out, option, " | ");
        fprintf(out, ") values='%s'%s ;;\n", words, value_is_path(option) ? " files=yes" : "");
    }
}

static void write_case(FILE *out, const lv_command *command) {
    char words[WORDS_SIZE];
    operand_choices(command, words);
    fprintf(out, ") operands='%s' options='", words);
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (accepts_option(command, option)) {
            fputc(' ', out);
            write_names(out, option, " ");
        }
    }
    fputs("' ;;\n", out);
}

void bash_options(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        fprintf(out, "        '%s'", command->name);
        write_case(out, command);
    }
    fputs("        *", out);
    write_case(out, &lv_command_view);
}
