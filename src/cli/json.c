#include "cli/json.h"

#include <float.h>
#include <stdlib.h>

static bool reads_back(const char *text, const json_t *value) {
    json_t *copy = json_loads(text, 0, NULL);
    const bool same = json_equal(copy, value);
    json_decref(copy);
    return same;
}

bool lv_json_print(FILE *out, json_t *value, lv_error *err) {
    bool printed = false;
    for (size_t digits = DBL_DIG; value && !printed && digits <= DBL_DECIMAL_DIG; digits++) {
        char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(digits));
        printed = text && reads_back(text, value);
        if (printed)
            fprintf(out, "%s\n", text);
        free(text);
    }
    json_decref(value);
    return printed || lv_out_of_memory(err);
}
