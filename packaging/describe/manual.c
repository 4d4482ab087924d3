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

// In help, an indented line is a row of a table, with two spaces after its key. One indented further continues it.
static void write_details(FILE *out, const char *line) {
    for (bool in_table = false; *line; line += *line == '\n') {
        const size_t indent = strspn(line, " ");
        const char *text = line + indent, *end = text + strcspn(text, "\n"), *gap = strstr(text, "  ");
        if (indent == 2 && gap && gap < end) {
            fputs(".TP 14\n", out);
            write_line(out, text, (size_t)(gap - text));
            text = gap + strspn(gap, " ");
            in_table = true;
        } else if (in_table && !indent && text < end) {
            fputs(".PP\n", out);
            in_table = false;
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

static void write_options_of(FILE *out, const lv_command *command) {
    const bool has_world = (command->options & LV_WORLD_OPTIONS) == LV_WORLD_OPTIONS;
    const lv_option_set own = command->options & ~(has_world ? LV_WORLD_OPTIONS : 0);
    if (!command->options)
        return;
    fprintf(out, ".PP\nOptions:\n%s", has_world ? "the world options" : "");
    bool is_first = !has_world;
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (own >> option & 1) {
            fputs(is_first ? "" : ",\n", out);
            write_name(out, lv_option_get_info(option)->name);
            is_first = false;
        }
    }
    fputs(".\n", out);
}

void manual_commands(FILE *out) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        fprintf(out, ".SS \"%s ", command->name);
        write_text(out, command->operands, SIZE_MAX);
        fprintf(out, "\"\n%c", toupper((unsigned char)*command->summary));
        write_text(out, command->summary + 1, SIZE_MAX);
        fputs(".\n.PP\n", out);
        write_details(out, command->details);
        write_options_of(out, command);
    }
}

static void write_options(FILE *out, lv_option_set options) {
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        const lv_option_info *info = lv_option_get_info(option);
        if (!(options >> option & 1))
            continue;
        fputs(".TP\n", out);
        write_name(out, info->name);
        if (info->alias) {
            fputs(", ", out);
            write_name(out, info->alias);
        }
        if (info->value)
            fprintf(out, " \\fI%s\\fR", info->value);
        fputc('\n', out);
        write_line(out, info->help, SIZE_MAX);
    }
}

void manual_world_options(FILE *out) {
    write_options(out, LV_WORLD_OPTIONS);
}

void manual_other_options(FILE *out) {
    write_options(out, ~LV_WORLD_OPTIONS);
}
