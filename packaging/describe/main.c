// Usage: lv_describe TEMPLATE OUTPUT DATE
// Copies the template, replacing each line "%%NAME" with a generated section.
#include <string.h>

#include "describe.h"

static const struct {
    const char *line;
    void (*write)(FILE *out);
} SECTIONS[] = {
    {"%%manual-commands\n", manual_commands}, {"%%manual-options\n", manual_options},
    {"%%bash-commands\n", bash_commands},     {"%%bash-values\n", bash_values},
    {"%%bash-options\n", bash_options},       {"%%zsh-commands\n", zsh_commands},
    {"%%zsh-options\n", zsh_options},         {"%%fish-commands\n", fish_commands},
    {"%%fish-options\n", fish_options},
};

static bool write_line(FILE *out, const char *line, const char *date) {
    if (strncmp(line, "%%", 2) != 0)
        return fputs(line, out) >= 0;
    if (strcmp(line, "%%manual-title\n") == 0)
        return fprintf(out, ".TH LANDVIEW 1 %s \"landview " LV_VERSION "\" \"User Commands\"\n", date) > 0;
    for (size_t i = 0; i < LV_COUNT(SECTIONS); i++) {
        if (strcmp(line, SECTIONS[i].line) == 0) {
            SECTIONS[i].write(out);
            return !ferror(out);
        }
    }
    fprintf(stderr, "lv_describe: unknown template section %s", line);
    return false;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: lv_describe TEMPLATE OUTPUT DATE\n", stderr);
        return 2;
    }
    FILE *in = fopen(argv[1], "r"), *out = in ? fopen(argv[2], "w") : NULL;
    bool ok = out != NULL;
    for (char line[1024]; ok && fgets(line, sizeof line, in);)
        ok = write_line(out, line, argv[3]);
    ok = ok && !ferror(in);
    if (in)
        fclose(in);
    if (out)
        ok &= fclose(out) == 0;
    if (!ok)
        fprintf(stderr, "lv_describe: cannot make %s from %s\n", argv[2], argv[1]);
    return !ok;
}
