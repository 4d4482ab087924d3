// The tables of fish's completion.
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
        fprintf(out, "    test \"$words[%s]\" = '%s'; and set command '%s'\n", second_word(command) ? "1..2" : "1",
                command->name, command->name);
}

static void put_name(FILE *out, const char *name) {
    if (name)
        fprintf(out, name[1] == '-' ? " -l %s" : " -s %s", name + 1 + (name[1] == '-'));
}

static void put_option(FILE *out, const lv_command *command, lv_option option) {
    const lv_option_info *about = lv_option_get_info(option);
    char words[WORDS_SIZE];
    values_of(option, words);
    fprintf(out, "complete -c landview -n '__landview_in %s'", command->name);
    put_name(out, about->name);
    put_name(out, about->other_name);
    if (needs_value(option))
        fputs(is_for_a_file(option) ? " -r -F" : " -x", out);
    if (*words)
        fprintf(out, " -a '%s'", words);
    end_with_description(out, about->help);
}

void fish_options(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        const char *second = second_word(command);
        fprintf(out, "complete -c landview -n '__landview_after%s -a %s", second ? " dat' -f" : "'",
                second ? second : command->name);
        end_with_description(out, command->summary);
        char words[WORDS_SIZE];
        operands_of(command, words);
        if (*words)
            fprintf(out, "complete -c landview -n '__landview_in %s' -a '%s'\n", command->name, words);
        for (lv_option option = 0; option < LV_OPTION_COUNT; option++)
            if (takes(command, option))
                put_option(out, command, option);
    }
}
