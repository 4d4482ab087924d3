#include "core/text.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/hash.h"

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool lv_text_equal_nocase(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return lower(*a) == lower(*b);
}

static const char *next_letter(const char *text) {
    static const char curly_apostrophe[] = "\xE2\x80\x99";
    text += strspn(text, " \t\r\n-_'");
    while (strncmp(text, curly_apostrophe, strlen(curly_apostrophe)) == 0)
        text += strlen(curly_apostrophe);
    return text;
}

// What is left of `text` after the letters of `start`, or NULL if it does not begin with them.
static const char *after_letters(const char *text, const char *start) {
    for (text = next_letter(text), start = next_letter(start); *start; start = next_letter(start + 1)) {
        if (lower(*text) != lower(*start))
            return NULL;
        text = next_letter(text + 1);
    }
    return text;
}

bool lv_text_equal_loosely(const char *a, const char *b) {
    const char *rest = after_letters(a, b);
    return rest && !*rest;
}

const char *lv_text_find_loosely(const char *text, const char *part) {
    while (*text && !after_letters(text, part))
        text++;
    return after_letters(text, part) ? text : NULL;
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
    for (; *text; text++)
        hash = lv_hash(hash + (unsigned char)*text);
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

// The length of the UTF-8 character that starts here, or 0 if none does.
static size_t decode(const unsigned char *c, uint32_t *code) {
    static const uint32_t min[] = {0, 0, 0x80, 0x800, 0x10000}; // below which a spelling is longer than it may be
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
        length = decode((const unsigned char *)text + valid, &code);
    return valid;
}

static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code <= 0x9F) ||
           (code >= 0x2028 && code <= 0x202E) || // line and paragraph separators, then embeddings and overrides
           (code >= 0x2066 && code <= 0x2069);   // isolates
}

size_t lv_text_control_at(const char *text, uint32_t *code) {
    const size_t length = decode((const unsigned char *)text, code);
    return is_control(*code) ? length : 0;
}

void lv_text_make_printable(char *text) {
    char *out = text;
    while (*text) {
        uint32_t code;
        const size_t length = decode((const unsigned char *)text, &code);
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

// strtod wants the locale's own decimal mark, so it is given a number that needs none: 12.5e3 as 125e2.
static bool read_without_point(const char *text, size_t length, double *value) {
    enum { LONGEST = 1100, LARGEST_EXPONENT = 100000 }; // any double fits, written out in full; and none is that large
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
    if (rest != text + length || whole + decimals == sign || length > LONGEST)
        return false;
    char plain[LONGEST + 16];
    snprintf(plain, sizeof plain, "%.*s%.*se%d", (int)whole, text, (int)decimals, fraction,
             (int)fmax(-LARGEST_EXPONENT, fmin((double)exponent, LARGEST_EXPONENT)) - (int)decimals);
    *value = strtod(plain, NULL);
    return true;
}

// Reads a number and the spaces round it. Returns what follows, or NULL.
static const char *read_number(const char *text, double *value) {
    text += strspn(text, " ");
    const size_t length = strspn(text, DIGITS "+-.eE");
    char *end;
    *value = strtod(text, &end); // which is right in any locale if it stops just where the number does
    const bool ok = length && (end == text + length || read_without_point(text, length, value)) && isfinite(*value);
    return ok ? text + length + strspn(text + length, " ") : NULL;
}

bool lv_text_number(const char *text, double *value) {
    return lv_text_numbers(text, value, 1) == 1;
}

int lv_text_numbers(const char *text, double *values, int max) {
    for (int count = 1; count <= max; count++) {
        text = read_number(text, &values[count - 1]);
        if (text && !*text)
            return count;
        if (!text || *text++ != ',')
            break;
    }
    return 0;
}

// The locale's decimal mark may be several bytes long.
static void make_mark_a_point(char *number) {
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
    make_mark_a_point(exact.text);
    return exact;
}

bool lv_text_size(const char *text, int min, int max, int *width, int *height) {
    char list[64];
    snprintf(list, sizeof list, "%s", text);
    char *by = strpbrk(list, "xX");
    if (by)
        *by = ',';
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

enum { LONGEST_WORD = 40 }; // only this much of a word is compared

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

// How many letters must be added, dropped, changed or swapped with a neighbour.
static size_t count_edits(const char *a, const char *b) {
    const size_t m = lesser(strlen(a), LONGEST_WORD), n = lesser(strlen(b), LONGEST_WORD);
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= m; i++) {
        for (size_t j = 0; j <= n; j++) {
            if (!i || !j) {
                edits[i][j] = i + j;
                continue;
            }
            const size_t changed = edits[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            edits[i][j] = lesser(changed, lesser(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1]))
                edits[i][j] = lesser(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[m][n];
}

void lv_suggestion_offer(lv_suggestion *suggestion, const char *candidate) {
    // A word that was stopped early counts as one slip, however much is missing.
    const size_t length = strlen(suggestion->typed);
    const bool stopped_early = length > 3 && strncmp(suggestion->typed, candidate, length) == 0;
    const size_t edits = stopped_early ? 1 : count_edits(suggestion->typed, candidate);
    if (!suggestion->best || edits < suggestion->edits) {
        suggestion->best = candidate;
        suggestion->edits = edits;
    }
}

bool lv_suggestion_is_close(const lv_suggestion *suggestion) {
    return suggestion->best && suggestion->edits <= 1 + strlen(suggestion->best) / 4;
}
