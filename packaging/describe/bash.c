// The tables of bash's completion.
#include "describe.h"

void bash_commands(FILE *out) {
    const lv_command *command;
    fputs("    commands='dat", out);
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++)
        if (!second_word(command))
            fprintf(out, " %s", command->name);
    fputs("'\n    dat_commands='", out);
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++)
        if (second_word(command))
            fprintf(out, " %s", second_word(command));
    fputs("'\n", out);
}

static void put_names(FILE *out, lv_option option, const char *between) {
    const lv_option_info *about = lv_option_get_info(option);
    fprintf(out, "%s%s%s", about->name, about->other_name ? between : "", about->other_name ? about->other_name : "");
}

void bash_values(FILE *out) {
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (!needs_value(option))
            continue;
        char words[WORDS_SIZE];
        values_of(option, words);
        fputs("    ", out);
        put_names(out, option, " | ");
        fprintf(out, ") values='%s'%s ;;\n", words, is_for_a_file(option) ? " files=yes" : "");
    }
}

static void put_case(FILE *out, const lv_command *command) {
    char words[WORDS_SIZE];
    operands_of(command, words);
    fprintf(out, ") operands='%s' options='", words);
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (takes(command, option)) {
            fputc(' ', out);
            put_names(out, option, " ");
        }
    }
    fputs("' ;;\n", out);
}

void bash_options(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        fprintf(out, "        '%s'", command->name);
        put_case(out, command);
    }
    fputs("        *", out);
    put_case(out, &lv_command_view);
}
