// Words and numbers as people type them. None of this depends on the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/error.h"

// Compares without regard to the case of ASCII letters.
bool lv_text_equal_nocase(const char *a, const char *b);

// The same, and without regard to spaces, hyphens and apostrophes either: "al arqas" is "Al-Arqas".
bool lv_text_equal_loosely(const char *a, const char *b);

// Where `part` is in `text`, compared in that way. NULL if it is not.
const char *lv_text_find_loosely(const char *text, const char *part);

// A copy for the caller to free, or NULL when memory ran out.
char *lv_text_copy(const char *text);

// The same for what printf would print.
char *lv_text_format(const char *format, ...) LV_PRINTF(1);

// A key for an lv_hashmap. At 64 bits, no two texts that a user has will share one.
uint64_t lv_text_hash(const char *text);

// Appends as many whole characters as fit to the string in `buffer`.
void lv_text_append(char *buffer, size_t size, const char *text);

// The length in bytes of the character here, if a terminal would obey it or it reorders the text round it; else 0.
size_t lv_text_control_at(const char *text, uint32_t *code);

// How many bytes at the start of the text are valid UTF-8.
size_t lv_text_valid_length(const char *text);

// Puts "?" for each control character, as above, and for each byte that is no part of UTF-8. The text may get shorter.
void lv_text_make_printable(char *text);

// Reads a whole string as one finite decimal number, such as "-1.5e3". No hexadecimal, "nan" or "inf".
bool lv_text_number(const char *text, double *value);

// Reads numbers separated by commas, with optional spaces. Returns how many, or 0 if that is not what the text is,
// or if there are more than `max`.
int lv_text_numbers(const char *text, double *values, int max);

typedef struct lv_exact_text {
    char text[32];
} lv_exact_text;

// A finite number, with as few digits as let it read back exactly.
lv_exact_text lv_text_exact(double number);

// Reads "WxH", where each is a whole number from `min` to `max`. A comma will do for the x.
bool lv_text_size(const char *text, int min, int max, int *width, int *height);

// Finds what a mistyped word was meant to be. Set `typed`, offer each candidate, then read `best`.
typedef struct lv_suggestion {
    const char *typed;
    const char *best; // NULL until something has been offered
    size_t edits;     // from `typed` to `best`
} lv_suggestion;

void lv_suggestion_offer(lv_suggestion *suggestion, const char *candidate);

// Whether the best candidate is so near that the word is surely a slip.
bool lv_suggestion_is_close(const lv_suggestion *suggestion);
