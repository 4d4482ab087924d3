#include "formats/text/number_parse.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "core/array.h"
#include "core/text.h"

enum { LONGEST_NUMBER = 64 };

typedef enum mark { POINT, COMMA, MARK_COUNT } mark;

// Copies a field, with typographic minus signs and spaces made plain. False if it is too long for a number.
static bool simplify(const char *field, char plain[LONGEST_NUMBER]) {
    static const struct {
        const char *fancy;
        char plain;
    } swaps[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00A0", ' '}, {"\u202F", ' '}, {"\u2009", ' '}, {"\u2019", '\''}};
    size_t length = 0;
    while (*field && length < LONGEST_NUMBER - 1) {
        char c = *field;
        size_t taken = 1;
        for (size_t i = 0; (c & 0x80) && i < LV_COUNT(swaps); i++) {
            if (strncmp(field, swaps[i].fancy, strlen(swaps[i].fancy)) == 0) {
                c = swaps[i].plain;
                taken = strlen(swaps[i].fancy);
            }
        }
        field += taken;
        if (length || c != ' ')
            plain[length++] = c;
    }
    plain[length] = '\0';
    return !*field;
}

// Reads a number whose decimal mark is `decimal`. The other mark, a space or an apostrophe may group thousands.
static bool read_with_mark(const char *text, mark decimal, double *value) {
    const char *const digits = "0123456789";
    char bare[LONGEST_NUMBER];
    size_t length = *text == '-' || *text == '+';
    const size_t leading = strspn(text + length, digits);
    const bool may_group = leading >= 1 && leading <= 3 && text[length] != '0';
    length += leading;
    memcpy(bare, text, length);
    text += length;
    while (may_group && *text && strchr(decimal == POINT ? ", '" : ". '", *text) && strspn(text + 1, digits) == 3) {
        memcpy(bare + length, text + 1, 3);
        length += 3;
        text += 4;
    }
    if (*text == (decimal == POINT ? '.' : ',')) {
        bare[length++] = '.';
        text++;
    }
    memcpy(bare + length, text, strlen(text) + 1);
    return !strpbrk(text, ".,") && lv_text_number(bare, value);
}

// Nearly every number is a few digits round a point. Up to 15 digits over a power of ten is one exact division, and
// so the very value that strtod gives, ten times sooner. False for anything else, and for a first doubt.
static bool read_quickly(lv_number_parser *seen, const char *text, double *value) {
    const char *c = text + (*text == '-');
    int digits = 0, decimals = -1;
    double whole = 0, divisor = 1;
    for (; (*c >= '0' && *c <= '9') || (*c == '.' && decimals < 0); c++) {
        if (*c != '.') {
            whole = 10 * whole + (*c - '0');
            divisor *= decimals < 0 ? 1 : 10;
            digits++;
        }
        decimals += *c == '.' || decimals >= 0;
    }
    struct lv_separator_use *point = &seen->separators[POINT];
    const bool may_group = decimals == 3 && digits <= 6 && text[*text == '-'] != '0';
    if (*c || !digits || digits > DBL_DIG || (may_group && !point->doubt_line))
        return false;
    point->is_decimal |= decimals >= 0 && !may_group;
    *value = (*text == '-' ? -whole : whole) / divisor;
    return true;
}

bool lv_number_parser_read(lv_number_parser *seen, const char *text, size_t line, double *value) {
    if (read_quickly(seen, text, value))
        return true;
    char plain[LONGEST_NUMBER];
    if (!simplify(text, plain))
        return false;
    if (!strpbrk(plain, ".,"))
        return read_with_mark(plain, POINT, value);
    double values[MARK_COUNT];
    const bool by_point = read_with_mark(plain, POINT, &values[POINT]);
    const bool by_comma = read_with_mark(plain, COMMA, &values[COMMA]);
    if (!by_point && !by_comma)
        return false;
    const mark decimal = by_point && (!by_comma || strchr(plain, '.')) ? POINT : COMMA;
    struct lv_separator_use *use = &seen->separators[decimal];
    if (by_point != by_comma) {
        use->is_decimal = true;
    } else if (!use->doubt_line) {
        use->doubt_line = line;
        snprintf(use->doubt, sizeof use->doubt, "%s", text);
    }
    *value = values[decimal];
    return true;
}

bool lv_number_parser_finish(const lv_number_parser *seen, bool commas_separate, lv_error *err) {
    for (mark m = POINT; m < MARK_COUNT; m++) {
        const struct lv_separator_use *use = &seen->separators[m];
        const bool separates_fields = m == COMMA && commas_separate;
        if (use->doubt_line && (seen->separators[!m].is_decimal || (separates_fields && !use->is_decimal)))
            return LV_FAIL(err, LV_ERROR_CORRUPT,
                           "line %zu: '%s' could have decimals or grouped thousands; "
                           "save the file with one decimal mark and no thousands separator",
                           use->doubt_line, use->doubt);
    }
    return true;
}
