#include "cli/json.h"

#include <float.h>
#include <stdlib.h>

#include "base/text.h"

static bool reads_back(const char *text, const json_t *value) {
    json_t *copy = json_loads(text, 0, NULL);
    const bool same = json_equal(copy, value);
    json_decref(copy);
    return same;
}

// Jansson escapes only the controls below a space, and a terminal obeys others too.
static void print_escaped(FILE *out, const char *text) {
    const char *from = text;
    while (*text) {
        uint32_t code;
        const size_t control = (unsigned char)*text < 0x7F ? 0 : lv_text_control_at(text, &code);
        if (control) {
            fprintf(out, "%.*s\\u%04X", (int)(text - from), from, (unsigned)code);
            from = text + control;
        }
        text += control ? control : 1;
    }
    fprintf(out, "%s\n", from);
}

bool lv_json_print(FILE *out, json_t *value, lv_error *err) {
    bool printed = false;
    for (size_t digits = DBL_DIG; value && !printed && digits <= DBL_DECIMAL_DIG; digits++) {
        char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(digits));
        printed = text && reads_back(text, value);
        if (printed)
            print_escaped(out, text);
        free(text);
    }
    json_decref(value);
    return printed || lv_out_of_memory(err);
}
