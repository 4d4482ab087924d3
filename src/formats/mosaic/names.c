#include "formats/mosaic/names.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/path.h"

#define DIGITS "0123456789"

enum { MAX_DIGITS = 9, MAX_ZOOM = 29 };

// Returns the text after the number, or NULL if there is none.
static const char *parse_number(const char *text, int *number) {
    const size_t sign = *text == '-', digits = strspn(text + sign, DIGITS);
    if (!digits || digits > MAX_DIGITS)
        return NULL;
    *number = (int)strtol(text, NULL, 10);
    return text + sign + digits;
}

bool lv_tile_name_numbered(const char *path, lv_tile_name *name) {
    bool is_found = false;
    for (const char *c = lv_path_name(path); *c; c++) {
        const bool is_x_first = lv_ascii_lower(*c) == 'x';
        int first, second;
        const char *end = is_x_first || lv_ascii_lower(*c) == 'y' ? parse_number(c + 1, &first) : NULL;
        end = end ? end + strspn(end, "_- .") : NULL;
        end = end && lv_ascii_lower(*end) == (is_x_first ? 'y' : 'x') ? parse_number(end + 1, &second) : NULL;
        if (end)
            *name = (lv_tile_name){is_x_first ? first : second, is_x_first ? second : first};
        is_found |= end != NULL;
    }
    return is_found;
}

bool lv_tile_name_web(const char *path, lv_tile_name *name) {
    char *absolute = strspn(lv_path_name(path), DIGITS) ? lv_path_absolute(path) : NULL;
    int numbers[3];
    bool ok = absolute != NULL;
    for (int i = 3; ok && i--;) {
        char *slash = strrchr(absolute, '/');
        const char *end = slash ? parse_number(slash + 1, &numbers[i]) : NULL;
        ok = end && numbers[i] >= 0 && (i == 2 ? *end == '.' || *end == '@' : !*end); // as in 1343@2x.png
        if (ok)
            *slash = '\0';
    }
    free(absolute);
    if (!ok || numbers[0] > MAX_ZOOM || (numbers[1] | numbers[2]) >> numbers[0])
        return false;
    *name = (lv_tile_name){numbers[1], numbers[2], numbers[0]};
    return true;
}
