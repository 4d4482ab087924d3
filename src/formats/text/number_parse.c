#include "formats/text/number_parse.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "core/array.h"
#include "core/text.h"

enum { MAX_NUMBER_SIZE = 64 };

typedef enum separator { POINT, COMMA, SEPARATOR_COUNT } separator;

// Copies a field, converting typographic minus signs, spaces and apostrophes to ASCII. Returns false if it is too long.
static bool to_ascii(const char *field, char plain[MAX_NUMBER_SIZE]) {
    static const struct {
        const char *typographic;
        char plain;
    } swaps[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00A0", ' '}, {"\u202F", ' '}, {"\u2009", ' '}, {"\u2019", '\''}};
    size_t length = 0;
    while (*field && length < MAX_NUMBER_SIZE - 1) {
        char c = *field;
        size_t taken = 1;
        for (size_t i = 0; (c & 0x80) && i < LV_COUNT(swaps); i++) {
            if (strncmp(field, swaps[i].typographic, strlen(swaps[i].typographic)) == 0) {
                c = swaps[i].plain;
                taken = strlen(swaps[i].typographic);
            }
        }
        field += taken;
        if (length || c != ' ')
            plain[length++] = c;
    }
    plain[length] = '\0';
    return !*field;
}

// Reads a number with this decimal separator. The other separator, a space or an apostrophe may group thousands.
static bool read_with_decimal(const char *text, separator decimal, double *value) {
    const char *const digits = "0123456789";
    char bare[MAX_NUMBER_SIZE];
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

// The fast path, for plain digits with an optional decimal point. Up to 15 digits and their power of ten are both exact
// doubles, so one division gives the same value as strtod, ten times as fast (Clinger's fast path). Returns false for
// any other text, and for the file's first ambiguous number, which the slow path records.
static bool read_fast(lv_number_parser *parser, const char *text, double *value) {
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
    struct lv_separator_use *point = &parser->separators[POINT];
    const bool may_group = decimals == 3 && digits <= 6 && text[*text == '-'] != '0';
    if (*c || !digits || digits > DBL_DIG || (may_group && !point->ambiguous_line))
        return false;
    point->is_decimal |= decimals >= 0 && !may_group;
    *value = (*text == '-' ? -whole : whole) / divisor;
    return true;
}

bool lv_number_parser_read(lv_number_parser *parser, const char *text, size_t line, double *value) {
    if (read_fast(parser, text, value))
        return true;
    char plain[MAX_NUMBER_SIZE];
    if (!to_ascii(text, plain))
        return false;
    if (!strpbrk(plain, ".,"))
        return read_with_decimal(plain, POINT, value);
    double values[SEPARATOR_COUNT];
    const bool by_point = read_with_decimal(plain, POINT, &values[POINT]);
    const bool by_comma = read_with_decimal(plain, COMMA, &values[COMMA]);
    if (!by_point && !by_comma)
        return false;
    const separator decimal = by_point && (!by_comma || strchr(plain, '.')) ? POINT : COMMA;
    struct lv_separator_use *use = &parser->separators[decimal];
    if (by_point != by_comma) {
        use->is_decimal = true;
    } else if (!use->ambiguous_line) {
        use->ambiguous_line = line;
        snprintf(use->ambiguous_text, sizeof use->ambiguous_text, "%s", text);
    }
    *value = values[decimal];
    return true;
}

bool lv_number_parser_finish(const lv_number_parser *parser, bool commas_separate, lv_error *err) {
    for (separator kind = POINT; kind < SEPARATOR_COUNT; kind++) {
        const struct lv_separator_use *use = &parser->separators[kind];
        const bool separates_fields = kind == COMMA && commas_separate;
        if (use->ambiguous_line && (parser->separators[!kind].is_decimal || (separates_fields && !use->is_decimal)))
            return LV_FAIL(err, LV_ERROR_CORRUPT,
                           "line %zu: '%s' could have decimals or grouped thousands; "
                           "save the file with one decimal mark and no thousands separator",
                           use->ambiguous_line, use->ambiguous_text);
    }
    return true;
}
