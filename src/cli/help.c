// Formats --help from the tables of commands and options.
#include <string.h>

#include "cli/command.h"

enum { LINE_WIDTH = 80, SUMMARY_COLUMN = 29, OPTION_HELP_COLUMN = 26 };

lv_option_info lv_command_option_info(const lv_command *command, lv_option option) {
    lv_option_info info = *lv_option_get_info(option);
    for (size_t i = 0; i < LV_MAX_OVERRIDES && command->overrides[i].help; i++) {
        const lv_option_override *override = &command->overrides[i];
        if (override->option == option) {
            info.value = override->value ? override->value : info.value;
            info.help = override->help;
        }
    }
    return info;
}

lv_option_set lv_command_accepted_options(const lv_command *command) {
    lv_option_set accepted = command->options;
    accepted.has[LV_OPT_HELP] = accepted.has[LV_OPT_VERSION] = true;
    return accepted;
}

lv_option_set lv_command_own_options(const lv_command *command) {
    lv_option_set own = command->options;
    for (size_t i = 0; i < LV_OPTION_GROUP_COUNT; i++)
        for (lv_option option = 0; option < LV_OPTION_COUNT; option++)
            own.has[option] &= !LV_OPTION_GROUPS[i].options.has[option];
    for (size_t i = 0; i < LV_MAX_OVERRIDES && command->overrides[i].help; i++)
        own.has[command->overrides[i].option] = true;
    return own;
}

lv_option_set lv_command_group_options(const lv_command *command, const lv_option_group *group) {
    const lv_option_set own = lv_command_own_options(command);
    lv_option_set options = group->options;
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++)
        options.has[option] &= command->options.has[option] && !own.has[option];
    return options;
}

// Word-wraps `text` up to its first newline, with a hanging indent. The cursor must already be at column `indent`.
static void print_wrapped(FILE *out, const char *text, int indent) {
    for (int column = indent; *text && *text != '\n'; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            fprintf(out, "\n%*s", indent, "");
            column = indent;
        }
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    fputc('\n', out);
}

// Prints a row of a two-column table. If the key is too wide, the text starts on the next line.
static void print_row(FILE *out, const char *key, const char *text, int text_column) {
    const int key_end = 2 + (int)strlen(key);
    if (key_end + 2 > text_column)
        fprintf(out, "  %s\n%*s", key, text_column, "");
    else
        fprintf(out, "  %s%*s", key, text_column - key_end, "");
    print_wrapped(out, text, text_column);
}

// Prints text in the format of lv_command.details.
static void print_details(FILE *out, const char *line) {
    for (; *line; line += *line == '\n') {
        const char *end = line + strcspn(line, "\n"), *text = line + strspn(line, " "), *gap = strstr(text, "  ");
        if (text > line && gap && gap < end)
            text = gap + strspn(gap, " ");
        fprintf(out, "%.*s", (int)(text - line), line);
        print_wrapped(out, text, (int)(text - line));
        line = end;
    }
}

// `group` is the word before "options" in the heading, or "" for the command's own. An empty set prints nothing.
static void print_options(FILE *out, const lv_command *command, const char *group, lv_option_set options) {
    if (!lv_option_set_is_empty(&options))
        fprintf(out, "\n%s%soptions:\n", group, *group ? " " : "");
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (!options.has[option])
            continue;
        const lv_option_info info = lv_command_option_info(command, option);
        char key[LINE_WIDTH];
        snprintf(key, sizeof key, "%s%s%s%s%s", info.name, info.alias ? ", " : "", info.alias ? info.alias : "",
                 info.value ? " " : "", info.value ? info.value : "");
        print_row(out, key, info.help, OPTION_HELP_COLUMN);
    }
}

void lv_help_overview(FILE *out) {
    print_details(out, "landview is a viewer for terrain and buildings. It opens heightmaps, DEMs, OpenStreetMap "
                       "extracts, scene files and the dat files of Asheron's Call.\n\n"
                       "usage: landview [COMMAND] [WORLD] [OPTIONS]\n\ncommands:");
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        char key[LINE_WIDTH];
        snprintf(key, sizeof key, "%s %s", command->name, command->operands);
        print_row(out, key, command->summary, SUMMARY_COLUMN);
    }
    print_details(out,
                  "\nWORLD is a heightmap or DEM (such as a GeoTIFF, PNG, ASCII grid or RAW file), a folder of tiles, "
                  "a map file, a scene file, a model file, a dat file or a folder of dat files. The default is `demo`, "
                  "a generated island.\n\n"
                  "The default command is `view`. All the others are headless, and none needs a GPU. Units are metres, "
                  "with X east, Y north and Z up.\n\n"
                  "examples:\n"
                  "  landview survey.tif                  open a GeoTIFF DEM in the viewer\n"
                  "  landview shot demo -o island.png     take a screenshot of the demo island\n"
                  "  landview shot --help                 show a command's options and examples\n"
                  "  landview --version                   show the version");
}

void lv_help_command(FILE *out, const lv_command *command) {
    fprintf(out, "usage: landview %s %s%s\n\n", command->name, command->operands,
            lv_option_set_is_empty(&command->options) ? "" : " [OPTIONS]");
    print_details(out, command->details);

    fputs("\nexamples:\n", out);
    for (size_t i = 0; i < LV_MAX_EXAMPLES && command->examples[i].purpose; i++)
        fprintf(out, "  # %s\n  landview %s %s\n", command->examples[i].purpose, command->name,
                command->examples[i].arguments);

    print_options(out, command, "", lv_command_own_options(command));
    for (size_t i = 0; i < LV_OPTION_GROUP_COUNT; i++)
        print_options(out, command, LV_OPTION_GROUPS[i].name, lv_command_group_options(command, &LV_OPTION_GROUPS[i]));
}
