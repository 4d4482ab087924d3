// String utilities: comparison, UTF-8 checks, number parsing and formatting, and "did you mean" suggestions. The
// comparisons and the number conversions do not depend on the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/error.h"

// Like tolower in the C locale.
static inline char lv_ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

// Compares two strings, ignoring the case of ASCII letters.
bool lv_text_equal_nocase(const char *a, const char *b);

// Also ignores white space, hyphens, underscores and apostrophes: "al arqas" equals "Al-Arqas".
bool lv_text_equal_loosely(const char *a, const char *b);

// Finds `part` in `text` by that loose comparison. NULL if there is no match.
const char *lv_text_find_loosely(const char *text, const char *part);

// Like strdup. The caller frees the copy. NULL when memory ran out.
char *lv_text_copy(const char *text);

// Like asprintf. The caller frees the result. NULL when memory ran out.
char *lv_text_format(const char *format, ...) LV_PRINTF(1);

// A key for an lv_hashmap. At 64 bits, accidental collisions are too unlikely to need handling.
uint64_t lv_text_hash(const char *text);

// Appends as many whole UTF-8 characters as fit to the string in `buffer`.
void lv_text_append(char *buffer, size_t size, const char *text);

// If `text` starts with a control character or a bidirectional formatting character, sets `code` to its code point and
// returns its length in bytes. Otherwise returns 0.
size_t lv_text_control_at(const char *text, uint32_t *code);

// The length in bytes of the longest prefix that is valid UTF-8.
size_t lv_text_valid_length(const char *text);

// Replaces each control character, as above, and each byte of invalid UTF-8 with "?". The text may get shorter.
void lv_text_make_printable(char *text);

// Parses a whole string as one finite decimal number, such as "-1.5e3". Rejects hexadecimal, "nan" and "inf".
bool lv_text_number(const char *text, double *value);

// Parses numbers separated by commas, with optional spaces. Returns their count, or 0 if the text is malformed or has
// more than `max` numbers.
int lv_text_numbers(const char *text, double *values, int max);

typedef struct lv_exact_text {
    char text[32];
} lv_exact_text;

// Formats a finite number so that it round-trips: with 15 significant digits, or 16 or 17 if it needs them.
lv_exact_text lv_text_exact(double number);

// Parses "WxH" or "W,H", where W and H are integers from `min` to `max`.
bool lv_text_size(const char *text, int min, int max, int *width, int *height);

// Finds the candidate that is closest to a mistyped word.
//
//     lv_suggestion suggestion = {.typed = "--jsno"};
//     for (size_t i = 0; i < count; i++)
//         lv_suggestion_consider(&suggestion, names[i]);
//     if (lv_suggestion_is_close(&suggestion))
//         printf("did you mean %s?\n", suggestion.best);
typedef struct lv_suggestion {
    const char *typed;
    const char *best; // NULL until a candidate has been considered
    size_t edits;     // the edit distance from `typed` to `best`
} lv_suggestion;

void lv_suggestion_consider(lv_suggestion *suggestion, const char *candidate);

// Returns true if the best candidate is close enough that the word is probably a typo of it.
bool lv_suggestion_is_close(const lv_suggestion *suggestion);

// The ending of a regular noun that follows a count.
static inline const char *lv_plural(size_t count) {
    return count == 1 ? "" : "s";
}
