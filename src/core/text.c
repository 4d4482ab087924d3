#include "core/text.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/hash.h"

bool lv_text_equal_nocase(const char *a, const char *b) {
    while (*a && lv_ascii_lower(*a) == lv_ascii_lower(*b)) {
        a++;
        b++;
    }
    return lv_ascii_lower(*a) == lv_ascii_lower(*b);
}

static const char *skip_separators(const char *text) {
    static const char curly_apostrophe[] = "\xE2\x80\x99";
    for (;; text += strlen(curly_apostrophe)) {
        text += strspn(text, " \t\r\n-_'");
        if (strncmp(text, curly_apostrophe, strlen(curly_apostrophe)) != 0)
            return text;
    }
}

// Returns the rest of `text` if it starts with `prefix`, ignoring case and separators. Otherwise NULL.
static const char *skip_loose_prefix(const char *text, const char *prefix) {
    for (text = skip_separators(text), prefix = skip_separators(prefix); *prefix;
         prefix = skip_separators(prefix + 1)) {
        if (lv_ascii_lower(*text) != lv_ascii_lower(*prefix))
            return NULL;
        text = skip_separators(text + 1);
    }
    return text;
}

bool lv_text_equal_loosely(const char *a, const char *b) {
    const char *rest = skip_loose_prefix(a, b);
    return rest && !*rest;
}

const char *lv_text_find_loosely(const char *text, const char *part) {
    while (*text && !skip_loose_prefix(text, part))
        text++;
    return skip_loose_prefix(text, part) ? text : NULL;
}

char *lv_text_copy(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

char *lv_text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length >= 0 ? malloc((size_t)length + 1) : NULL;
    va_start(arguments, format);
    if (text)
        vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

uint64_t lv_text_hash(const char *text) {
    uint64_t hash = 0;
    while (*text) {
        uint64_t word = 0;
        for (int i = 0; i < 8 && *text; i++)
            word = word << 8 | (unsigned char)*text++;
        hash = lv_hash(hash + word) + 1;
    }
    return hash;
}

void lv_text_append(char *buffer, size_t size, const char *text) {
    const size_t used = strlen(buffer);
    size_t length = strlen(text);
    if (length >= size - used)
        for (length = size - used - 1; length && (text[length] & 0xC0) == 0x80;)
            length--;
    memcpy(buffer + used, text, length);
    buffer[used + length] = '\0';
}

// Decodes one UTF-8 character and returns its length in bytes, or 0 if the bytes are invalid.
static size_t decode_utf8(const unsigned char *c, uint32_t *code) {
    static const uint32_t min[] = {0, 0, 0x80, 0x800, 0x10000}; // by length; smaller code points are overlong
    const size_t length = *c < 0x80 ? 1 : *c < 0xC0 ? 0 : *c < 0xE0 ? 2 : *c < 0xF0 ? 3 : *c < 0xF8 ? 4 : 0;
    *code = length > 1 ? *c & 0x7FU >> length : *c;
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (c[i] & 0x3FU);
    }
    const bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code >= min[length] && *code <= 0x10FFFF && !is_surrogate ? length : 0;
}

size_t lv_text_valid_length(const char *text) {
    size_t valid = 0;
    uint32_t code;
    for (size_t length = 1; length && text[valid]; valid += length)
        length = decode_utf8((const unsigned char *)text + valid, &code);
    return valid;
}

static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code <= 0x9F) ||
           (code >= 0x2028 && code <= 0x202E) || // line and paragraph separators, bidi embeddings and overrides
           (code >= 0x2066 && code <= 0x2069);   // bidi isolates
}

size_t lv_text_control_at(const char *text, uint32_t *code) {
    const size_t length = decode_utf8((const unsigned char *)text, code);
    return is_control(*code) ? length : 0;
}

void lv_text_make_printable(char *text) {
    char *out = text;
    while (*text) {
        uint32_t code;
        const size_t length = decode_utf8((const unsigned char *)text, &code);
        if (length && !is_control(code)) {
            memmove(out, text, length);
            out += length;
        } else {
            *out++ = '?';
        }
        text += length ? length : 1;
    }
    *out = '\0';
}

#define DIGITS "0123456789"

// strtod expects the locale's decimal mark, so this rewrites the number without one: 12.5e3 becomes 125e2.
static bool parse_without_point(const char *text, size_t length, double *value) {
    enum { MAX_LENGTH = 1100, MAX_EXPONENT = 100000 }; // beyond any double, even written out in full
    const size_t sign = *text == '+' || *text == '-', whole = sign + strspn(text + sign, DIGITS);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t decimals = strspn(fraction, DIGITS);
    const char *rest = fraction + decimals;
    long exponent = 0;
    if (*rest == 'e' || *rest == 'E') {
        char *end;
        exponent = strtol(rest + 1, &end, 10);
        rest = end > rest + 1 ? end : rest;
    }
    if (rest != text + length || whole + decimals == sign || length > MAX_LENGTH)
        return false;
    char plain[MAX_LENGTH + 16];
    snprintf(plain, sizeof plain, "%.*s%.*se%d", (int)whole, text, (int)decimals, fraction,
             (int)fmax(-MAX_EXPONENT, fmin((double)exponent, MAX_EXPONENT)) - (int)decimals);
    *value = strtod(plain, NULL);
    return true;
}

// Parses a number with optional spaces around it. Returns the text that follows, or NULL on failure.
static const char *parse_number(const char *text, double *value) {
    text += strspn(text, " ");
    const size_t length = strspn(text, DIGITS "+-.eE");
    char *end;
    *value = strtod(text, &end); // correct in any locale if it consumes exactly `length` bytes
    const bool ok = length && (end == text + length || parse_without_point(text, length, value)) && isfinite(*value);
    return ok ? text + length + strspn(text + length, " ") : NULL;
}

bool lv_text_number(const char *text, double *value) {
    return lv_text_numbers(text, value, 1) == 1;
}

int lv_text_numbers(const char *text, double *values, int max) {
    for (int count = 1; count <= max; count++) {
        text = parse_number(text, &values[count - 1]);
        if (text && !*text)
            return count;
        if (!text || *text++ != ',')
            break;
    }
    return 0;
}

// Replaces the locale's decimal mark, which may be several bytes long, with a point.
static void normalise_decimal_mark(char *number) {
    char *mark = number + strspn(number, DIGITS "-");
    const char *decimals = strpbrk(mark, DIGITS);
    if (decimals && *mark != 'e') {
        *mark = '.';
        memmove(mark + 1, decimals, strlen(decimals) + 1);
    }
}

lv_exact_text lv_text_exact(double number) {
    lv_exact_text exact;
    int digits = DBL_DIG;
    do
        snprintf(exact.text, sizeof exact.text, "%.*g", digits, number);
    while (digits++ < DBL_DECIMAL_DIG && strtod(exact.text, NULL) != number);
    normalise_decimal_mark(exact.text);
    return exact;
}

bool lv_text_size(const char *text, int min, int max, int *width, int *height) {
    char list[64];
    snprintf(list, sizeof list, "%s", text);
    char *separator = strpbrk(list, "xX");
    if (separator)
        *separator = ',';
    double sides[2];
    if (lv_text_numbers(list, sides, 2) != 2)
        return false;
    for (int i = 0; i < 2; i++)
        if (sides[i] < min || sides[i] > max || sides[i] != floor(sides[i]))
            return false;
    *width = (int)sides[0];
    *height = (int)sides[1];
    return true;
}

enum { MAX_WORD_LENGTH = 40 }; // only this much of a word is compared

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

// The Damerau-Levenshtein distance (optimal string alignment), ignoring case.
static size_t edit_distance(const char *a, const char *b) {
    const size_t m = min_size(strlen(a), MAX_WORD_LENGTH), n = min_size(strlen(b), MAX_WORD_LENGTH);
    size_t edits[MAX_WORD_LENGTH + 1][MAX_WORD_LENGTH + 1];
    for (size_t i = 0; i <= m; i++) {
        for (size_t j = 0; j <= n; j++) {
            if (!i || !j) {
                edits[i][j] = i + j;
                continue;
            }
            const size_t substituted = edits[i - 1][j - 1] + (lv_ascii_lower(a[i - 1]) != lv_ascii_lower(b[j - 1]));
            edits[i][j] = min_size(substituted, min_size(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && lv_ascii_lower(a[i - 1]) == lv_ascii_lower(b[j - 2]) &&
                lv_ascii_lower(a[i - 2]) == lv_ascii_lower(b[j - 1]))
                edits[i][j] = min_size(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[m][n];
}

void lv_suggestion_consider(lv_suggestion *suggestion, const char *candidate) {
    // A prefix of the candidate counts as one edit, however much is missing.
    const size_t length = strlen(suggestion->typed);
    const bool is_prefix = length > 3 && strncmp(suggestion->typed, candidate, length) == 0;
    const size_t edits = is_prefix ? 1 : edit_distance(suggestion->typed, candidate);
    if (!suggestion->best || edits < suggestion->edits) {
        suggestion->best = candidate;
        suggestion->edits = edits;
    }
}

bool lv_suggestion_is_close(const lv_suggestion *suggestion) {
    return suggestion->best && suggestion->edits <= 1 + strlen(suggestion->best) / 4;
}
