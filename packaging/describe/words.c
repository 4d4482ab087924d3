// The words that shell completion offers after an option or a command.
#include <string.h>

#include "core/text.h"
#include "describe.h"
#include "visibility/quality.h"

static void append_word(char words[WORDS_SIZE], const char *word) {
    lv_text_append(words, WORDS_SIZE, *words ? " " : "");
    lv_text_append(words, WORDS_SIZE, word);
}

void option_choices(lv_option option, char words[WORDS_SIZE]) {
    *words = '\0';
    for (int i = 1; option == LV_OPT_ENCODING && i < LV_COLOUR_CODES; i++)
        append_word(words, LV_COLOUR_CODE_NAMES[i]);
    for (int i = 1; option == LV_OPT_RAW_TYPE && i < LV_RAW_TYPES; i++)
        append_word(words, LV_RAW_TYPE_NAMES[i]);
    for (lv_quality_level level = 0; option == LV_OPT_QUALITY && level < LV_QUALITY_COUNT; level++)
        append_word(words, lv_quality_preset(level)->name);
    for (lv_kind kind = 0; option == LV_OPT_ONLY && kind < LV_KIND_COUNT; kind++)
        append_word(words, lv_kind_name(kind));
}

void operand_choices(const lv_command *command, char words[WORDS_SIZE]) {
    *words = '\0';
    if (strstr(command->operands, "[WORLD]"))
        append_word(words, LV_DEMO);
    if (command->operand_choices)
        append_word(words, command->operand_choices);
}

bool value_is_path(lv_option option) {
    const char *form = lv_option_get_info(option)->value;
    return form && (strstr(form, "FILE") || strstr(form, "PATH") || strstr(form, "DIR"));
}

bool needs_value(lv_option option) {
    const char *form = lv_option_get_info(option)->value;
    return form && *form != '[';
}

const char *subcommand_name(const lv_command *command) {
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : NULL;
}
