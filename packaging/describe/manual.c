// Writes the generated sections of the manual page, in roff.
#include <ctype.h>
#include <string.h>

#include "describe.h"

// Writes at most `length` characters. Every hyphen is escaped as an ASCII minus, so that options can be searched for
// and pasted. Text in `backquotes` becomes bold.
static void write_text(FILE *out, const char *text, size_t length) {
    bool is_bold = false;
    for (size_t i = 0; i < length && text[i]; i++) {
        if (text[i] == '`')
            fputs((is_bold = !is_bold) ? "\\fB" : "\\fR", out);
        else if (text[i] == '-' || text[i] == '\\')
            fputs(text[i] == '-' ? "\\-" : "\\e", out);
        else
            fputc(text[i], out);
    }
}

static void write_line(FILE *out, const char *text, size_t length) {
    fputs(*text == '.' || *text == '\'' ? "\\&" : "", out);
    write_text(out, text, length);
    fputc('\n', out);
}

// Converts text in the format of lv_command.details.
static void write_details(FILE *out, const char *line) {
    for (; *line; line += *line == '\n') {
        const char *end = line + strcspn(line, "\n"), *text = line + strspn(line, " "), *gap = strstr(text, "  ");
        if (text > line && gap && gap < end) {
            fputs(".TP 14\n", out);
            write_line(out, text, (size_t)(gap - text));
            text = gap + strspn(gap, " ");
        } else if (text < end) {
            fputs(text > line ? ".IP \"\" 2\n" : ".PP\n", out);
        }
        if (text < end)
            write_line(out, text, (size_t)(end - text));
        line = end;
    }
}

static void write_name(FILE *out, const char *name) {
    fputs("\\%\\fB", out);
    write_text(out, name, SIZE_MAX);
    fputs("\\fR", out);
}

// With a command, the options are described as they apply to it. `command` may be NULL.
static void write_options(FILE *out, const lv_command *command, lv_option_set options) {
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (!options.has[option])
            continue;
        const lv_option_info info = command ? lv_command_option_info(command, option) : *lv_option_get_info(option);
        fputs(".TP 7\n", out);
        write_name(out, info.name);
        if (info.alias) {
            fputs(", ", out);
            write_name(out, info.alias);
        }
        if (info.value)
            fprintf(out, " \\fI%s\\fR", info.value);
        fputc('\n', out);
        write_line(out, info.help, SIZE_MAX);
    }
}

// Writes a sentence such as "Accepts the camera options (except --top) and the world options."
static void write_accepted_groups(FILE *out, const lv_command *command) {
    const lv_option_group *groups[LV_OPTION_GROUP_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < LV_OPTION_GROUP_COUNT; i++) {
        const lv_option_set accepted = lv_command_group_options(command, &LV_OPTION_GROUPS[i]);
        if (!lv_option_set_is_empty(&accepted))
            groups[count++] = &LV_OPTION_GROUPS[i];
    }
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s the %s options", !i ? ".PP\nAccepts" : i + 1 < count ? "," : " and", groups[i]->name);
        for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
            if (groups[i]->options.has[option] && !command->options.has[option]) {
                fputs(" (except ", out);
                write_name(out, lv_option_get_info(option)->name);
                fputc(')', out);
            }
        }
    }
    if (count)
        fputs(".\n", out);
}

static void write_examples(FILE *out, const lv_command *command) {
    for (size_t i = 0; i < LV_MAX_EXAMPLES && command->examples[i].purpose; i++) {
        fputs(".PP\n", out);
        write_text(out, command->examples[i].purpose, SIZE_MAX);
        fprintf(out, ":\n.RS 2\n.nf\n\\fBlandview %s ", command->name);
        write_text(out, command->examples[i].arguments, SIZE_MAX);
        fputs("\\fR\n.fi\n.RE\n", out);
    }
}

void manual_commands(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        fprintf(out, ".SS \"%s ", command->name);
        write_text(out, command->operands, SIZE_MAX);
        fprintf(out, "\"\n%c", toupper((unsigned char)*command->summary));
        write_text(out, command->summary + 1, SIZE_MAX);
        fputs(".\n", out);
        write_details(out, command->details);
        const lv_option_set own = lv_command_own_options(command);
        if (!lv_option_set_is_empty(&own))
            fputs(".PP\nOptions:\n", out);
        write_options(out, command, own);
        write_accepted_groups(out, command);
        write_examples(out, command);
    }
}

void manual_options(FILE *out) {
    write_options(out, NULL, (lv_option_set){LV_OPTION(HELP), LV_OPTION(VERSION)});
    for (size_t i = 0; i < LV_OPTION_GROUP_COUNT; i++) {
        const char *name = LV_OPTION_GROUPS[i].name;
        fprintf(out, ".SS %c%s options\n", toupper((unsigned char)*name), name + 1);
        write_options(out, NULL, LV_OPTION_GROUPS[i].options);
    }
}
