// The tables of zsh's completion.
#include <string.h>

#include "describe.h"

// Within single quotes, with a backslash before each of `special`.
static void put_escaped(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

void zsh_commands(FILE *out) {
    fputs("commands=('dat:look into dat files' 'help:the options of a command')\n", out);
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        const char *second = second_word(command);
        fprintf(out, "%scommands+=('%s:", second ? "dat_" : "", second ? second : command->name);
        put_escaped(out, command->summary, "");
        fputs("')\n", out);
    }
}

static void put_spec(FILE *out, lv_option option, const char *name) {
    const lv_option_info *about = lv_option_get_info(option);
    char words[WORDS_SIZE];
    values_of(option, words);
    fprintf(out, "    '%s%s[", name, about->value && name[1] == '-' ? needs_value(option) ? "=" : "=-" : "");
    put_escaped(out, about->help, "[]");
    fputc(']', out);
    if (about->value) {
        fputs(needs_value(option) ? ":" : "::", out);
        put_escaped(out, about->value, ":");
        if (*words)
            fprintf(out, option == LV_OPT_ONLY ? ":_sequence compadd - %s" : ":(%s)", words);
        else
            fputs(is_for_a_file(option) ? ":_files" : ": ", out);
    }
    fputs("'\n", out);
}

// The space before _alternative keeps _arguments from adding options of its own to it.
static void put_case(FILE *out, const lv_command *command) {
    char words[WORDS_SIZE];
    operands_of(command, words);
    fprintf(out, ") specs=(\n    '*: : _alternative \"words:word:(%s)\" files:file:_files'\n", words);
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        const lv_option_info *about = lv_option_get_info(option);
        if (takes(command, option))
            put_spec(out, option, about->name);
        if (takes(command, option) && about->other_name)
            put_spec(out, option, about->other_name);
    }
    fputs("    ) ;;\n", out);
}

void zsh_options(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        if (command != &lv_command_view) {
            fprintf(out, "'%s'", command->name);
            put_case(out, command);
        }
    }
    fputc('*', out);
    put_case(out, &lv_command_view);
}
