// What may be typed after an option or a command.
#include <string.h>

#include "core/text.h"
#include "describe.h"
#include "visibility/quality.h"

static void add(char words[WORDS_SIZE], const char *word) {
    lv_text_append(words, WORDS_SIZE, *words ? " " : "");
    lv_text_append(words, WORDS_SIZE, word);
}

void values_of(lv_option option, char words[WORDS_SIZE]) {
    *words = '\0';
    for (int i = 1; option == LV_OPT_ENCODING && i < LV_COLOUR_CODES; i++)
        add(words, LV_COLOUR_CODE_NAMES[i]);
    for (int i = 1; option == LV_OPT_RAW_TYPE && i < LV_RAW_TYPES; i++)
        add(words, LV_RAW_TYPE_NAMES[i]);
    for (lv_quality_level level = 0; option == LV_OPT_QUALITY && level < LV_QUALITY_COUNT; level++)
        add(words, lv_quality_preset(level)->name);
    for (lv_kind kind = 0; option == LV_OPT_ONLY && kind < LV_KIND_COUNT; kind++)
        add(words, lv_kind_name(kind));
}

void operands_of(const lv_command *command, char words[WORDS_SIZE]) {
    *words = '\0';
    if (strstr(command->operands, "[WORLD]"))
        add(words, LV_DEMO);
    // Its summary is the lists themselves: "a, b or c".
    for (const char *next = command->summary; command == &lv_command_list && *next; next += strspn(next, ", ")) {
        char word[64];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(next, ", "), next);
        next += strlen(word);
        if (strcmp(word, "or") != 0)
            add(words, word);
    }
}

bool is_for_a_file(lv_option option) {
    const char *form = lv_option_get_info(option)->value;
    return form && (strstr(form, "FILE") || strstr(form, "PATH"));
}

bool needs_value(lv_option option) {
    const char *form = lv_option_get_info(option)->value;
    return form && *form != '[';
}

const char *second_word(const lv_command *command) {
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : NULL;
}
