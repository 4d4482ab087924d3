#include "world/kind.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"

static const char *const NAMES[LV_KIND_COUNT] = {"sky",     "terrain", "building", "room", "object",
                                                 "scenery", "water",   "lining",   "spawn"};

const char *lv_kind_name(lv_kind kind) {
    return NAMES[kind];
}

static bool add_kind(const char *word, lv_kinds *kinds, lv_error *err) {
    lv_suggestion suggestion = {.typed = word};
    for (lv_kind kind = LV_KIND_SKY; kind < LV_KIND_COUNT; kind++) {
        char plural[16];
        snprintf(plural, sizeof plural, "%ss", NAMES[kind]);
        if (lv_text_equal_nocase(word, NAMES[kind]) || lv_text_equal_nocase(word, plural)) {
            *kinds |= LV_KINDS_OF(kind);
            return true;
        }
        lv_suggestion_consider(&suggestion, NAMES[kind]);
    }
    return LV_FAIL(err, LV_ERROR_USAGE, "there is no kind '%s'; the nearest is '%s'", word, suggestion.best);
}

bool lv_kinds_parse(const char *list, lv_kinds *kinds, lv_error *err) {
    *kinds = 0;
    do {
        list += strspn(list, " ");
        char word[64];
        const size_t length = strcspn(list, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, list);
        if (!add_kind(word, kinds, err))
            return false;
        list += length;
    } while (*list++);
    return true;
}
