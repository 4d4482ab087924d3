#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool lv_text_same(const char *a, const char *b) {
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

bool lv_text_same_letters(const char *a, const char *b) {
    const char *rest = after_letters(a, b);
    return rest && !*rest;
}

const char *lv_text_find_letters(const char *text, const char *part) {
    while (*text && !after_letters(text, part))
        text++;
    return after_letters(text, part) ? text : NULL;
}

char *lv_text_copy(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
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

void lv_text_make_printable(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == 0x7F)
            *text = '?';
}

// Reads a number and the spaces round it. Returns what follows, or NULL.
static const char *read_number(const char *text, double *value) {
    text += strspn(text, " ");
    const size_t length = strspn(text, "0123456789+-.eE");
    char *end;
    *value = strtod(text, &end);
    return length && end == text + length && isfinite(*value) ? end + strspn(end, " ") : NULL;
}

bool lv_text_number(const char *text, double *value) {
    return lv_text_numbers(text, value, 1) == 1;
}

int lv_text_numbers(const char *text, double *values, int most) {
    for (int count = 1; count <= most; count++) {
        text = read_number(text, &values[count - 1]);
        if (text && !*text)
            return count;
        if (!text || *text++ != ',')
            break;
    }
    return 0;
}

lv_exact_text lv_text_exact(double number) {
    lv_exact_text exact;
    int digits = DBL_DIG;
    do
        snprintf(exact.text, sizeof exact.text, "%.*g", digits, number);
    while (digits++ < DBL_DECIMAL_DIG && strtod(exact.text, NULL) != number);
    return exact;
}

bool lv_text_size(const char *text, int least, int most, int *width, int *height) {
    char list[64];
    snprintf(list, sizeof list, "%s", text);
    char *by = strpbrk(list, "xX");
    if (by)
        *by = ',';
    double sides[2];
    if (lv_text_numbers(list, sides, 2) != 2)
        return false;
    for (int i = 0; i < 2; i++)
        if (sides[i] < least || sides[i] > most || sides[i] != floor(sides[i]))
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

void lv_guess_offer(lv_guess *guess, const char *candidate) {
    // A word that was stopped early counts as one slip, however much is missing.
    const size_t length = strlen(guess->typed);
    const bool stopped_early = length > 3 && strncmp(guess->typed, candidate, length) == 0;
    const size_t edits = stopped_early ? 1 : count_edits(guess->typed, candidate);
    if (!guess->best || edits < guess->edits) {
        guess->best = candidate;
        guess->edits = edits;
    }
}

bool lv_guess_is_close(const lv_guess *guess) {
    return guess->best && guess->edits <= 1 + strlen(guess->best) / 4;
}
