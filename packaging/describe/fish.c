// Writes the generated sections of landview.fish.in.
#include "describe.h"

static void end_with_description(FILE *out, const char *text) {
    fputs(" -d '", out);
    for (; *text; text++)
        fprintf(out, "%s%c", *text == '\'' || *text == '\\' ? "\\" : "", *text);
    fputs("'\n", out);
}

void fish_commands(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++)
        fprintf(out, "    test \"$words[%s]\" = '%s'; and set command '%s'\n", subcommand_name(command) ? "1..2" : "1",
                command->name, command->name);
}

static void write_name(FILE *out, const char *name) {
    if (name)
        fprintf(out, name[1] == '-' ? " -l %s" : " -s %s", name + 1 + (name[1] == '-'));
}

static void write_option(FILE *out, const lv_command *command, lv_option option) {
    const lv_option_info info = lv_command_option_info(command, option);
    char words[WORDS_SIZE];
    option_choices(option, words);
    fprintf(out, "complete -c landview -n '__landview_in %s'", command->name);
    write_name(out, info.name);
    write_name(out, info.alias);
    if (needs_value(option))
        fputs(value_is_path(option) ? " -r -F" : " -x", out);
    if (*words)
        fprintf(out, " -a '%s'", words);
    end_with_description(out, info.help);
}

void fish_options(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        const char *subcommand = subcommand_name(command);
        fprintf(out, "complete -c landview -n '__landview_after%s -a %s", subcommand ? " dat' -f" : "'",
                subcommand ? subcommand : command->name);
        end_with_description(out, command->summary);
        char words[WORDS_SIZE];
        operand_choices(command, words);
        if (*words)
            fprintf(out, "complete -c landview -n '__landview_in %s' -a '%s'\n", command->name, words);
        for (lv_option option = 0; option < LV_OPTION_COUNT; option++)
            if (accepts_option(command, option))
                write_option(out, command, option);
    }
}
