// Writes the generated sections of landview.zsh.in.
#include <string.h>

#include "describe.h"

// Writes text for use inside single quotes, with a backslash before each character in `special`.
static void write_escaped(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

void zsh_commands(FILE *out) {
    fputs("commands=('dat:inspect dat files' 'help:show the help of a command')\n", out);
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        const char *subcommand = subcommand_name(command);
        fprintf(out, "%scommands+=('%s:", subcommand ? "dat_" : "", subcommand ? subcommand : command->name);
        write_escaped(out, command->summary, "");
        fputs("')\n", out);
    }
}

static void write_spec(FILE *out, lv_option option, const lv_option_info *info, const char *name) {
    char words[WORDS_SIZE];
    option_choices(option, words);
    fprintf(out, "    '%s%s[", name, info->value && name[1] == '-' ? needs_value(option) ? "=" : "=-" : "");
    write_escaped(out, info->help, "[]");
    fputc(']', out);
    if (info->value) {
        fputs(needs_value(option) ? ":" : "::", out);
        write_escaped(out, info->value, ":");
        if (*words)
            fprintf(out, option == LV_OPT_ONLY ? ":_sequence compadd - %s" : ":(%s)", words);
        else
            fputs(value_is_path(option) ? ":_files" : ": ", out);
    }
    fputs("'\n", out);
}

// The space before _alternative stops _arguments from passing its own options to it.
static void write_case(FILE *out, const lv_command *command) {
    char words[WORDS_SIZE];
    operand_choices(command, words);
    fprintf(out, ") specs=(\n    '*: : _alternative \"words:word:(%s)\" files:file:_files'\n", words);
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (!accepts_option(command, option))
            continue;
        const lv_option_info info = lv_command_option_info(command, option);
        write_spec(out, option, &info, info.name);
        if (info.alias)
            write_spec(out, option, &info, info.alias);
    }
    fputs("    ) ;;\n", out);
}

void zsh_options(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        if (command != &lv_command_view) {
            fprintf(out, "'%s'", command->name);
            write_case(out, command);
        }
    }
    fputc('*', out);
    write_case(out, &lv_command_view);
}
