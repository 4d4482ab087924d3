#include "cli/command.h"

static void print_row(FILE *out, int width, const char *name, const char *form, const char *help) {
    char left[80];
    snprintf(left, sizeof left, "%s %s", name, form ? form : "");
    fprintf(out, "  %-*s %s\n", width, left, help);
}

void lv_help_overview(FILE *out, const lv_command *const *commands, size_t count) {
    fputs("landview shows terrain and buildings: a heightmap, or the dat files of Asheron's Call.\n\n"
          "usage: landview [COMMAND] [WORLD] [OPTIONS]\n\ncommands:\n",
          out);
    for (size_t i = 0; i < count; i++)
        print_row(out, 36, commands[i]->name, commands[i]->operands, commands[i]->summary);
    fputs(
        "\nWORLD is a heightmap, a scene file, a folder of dat files or one of them, or `demo`, which is the default.\n"
        "With no command it opens the window. Units are metres: X east, Y north, Z up.\n"
        "`landview COMMAND --help` lists a command's options, and `landview --version` gives the version.\n",
        out);
}

void lv_help_command(FILE *out, const lv_command *command) {
    fprintf(out, "usage: landview %s %s%s\n\n%s\n", command->name, command->operands,
            command->options ? " [OPTIONS]" : "", command->details);
    if (command->options)
        fputs("\noptions:\n", out);
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        const lv_option_info *info = lv_option_get_info(option);
        if (command->options >> option & 1)
            print_row(out, 24, info->name, info->value, info->help);
    }
}
