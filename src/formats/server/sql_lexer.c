#include "formats/server/sql_lexer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"

enum { MAX_EXACT_DIGITS = 15, MAX_QUOTED = 40 };

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A'; // which DOS's `copy` leaves between joined files
}

static bool is_word_character(char c) {
    return is_digit(c) || (lv_ascii_lower(c) >= 'a' && lv_ascii_lower(c) <= 'z') || c == '_' || c == '$' ||
           (unsigned char)c >= 0x80;
}

size_t lv_lexer_line(lv_lexer *lexer, const char *at) {
    for (; lexer->counted > at; lexer->counted--)
        lexer->line -= lexer->counted[-1] == '\n';
    for (const char *end; (end = memchr(lexer->counted, '\n', (size_t)(at - lexer->counted))); lexer->line++)
        lexer->counted = end + 1;
    lexer->counted = at;
    return lexer->line;
}

bool lv_lexer_fail(lv_lexer *lexer, const char *at, const char *format, ...) {
    if (lexer->has_failed)
        return false;
    char cause[LV_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lv_error_set(lexer->err, LV_ERROR_CORRUPT, "line %zu: %s", lv_lexer_line(lexer, at), cause);
    lexer->has_failed = true;
    lexer->token = (lv_token){LV_TOKEN_END, at};
    return false;
}

bool lv_lexer_expected(lv_lexer *lexer, const char *what) {
    const lv_token token = lexer->token;
    if (token.kind == LV_TOKEN_END)
        return lv_lexer_fail(lexer, token.text, "expected %s, but the file ends", what);
    char found[MAX_QUOTED + 1];
    snprintf(found, sizeof found, "%.*s", (int)(token.length < MAX_QUOTED ? token.length : MAX_QUOTED), token.text);
    lv_text_make_printable(found);
    return lv_lexer_fail(lexer, token.text, "expected %s, but found \"%s\"", what, found);
}

// Returns the end of the comment at `at`, or `at` if none starts there. NULL if it is never closed.
static const char *skip_comment(lv_lexer *lexer, const char *at) {
    if (at[0] == '#' || (at[0] == '-' && at[1] == '-' && (is_space(at[2]) || at[2] == '-' || !at[2])))
        return at + strcspn(at, "\n");
    if (at[0] != '/' || at[1] != '*')
        return at;
    const char *star = strchr(at + 2, '*');
    while (star && star[1] != '/')
        star = strchr(star + 1, '*');
    if (!star)
        lv_lexer_fail(lexer, at, "a comment is never closed");
    return star ? star + 2 : NULL;
}

// Returns the text after the closing quote, or NULL if there is none.
static const char *skip_quoted(lv_lexer *lexer, const char *start) {
    const char quote = *start;
    for (const char *at = start + 1; (at = strchr(at, quote));) {
        const char *escape = at;
        while (quote != '`' && escape[-1] == '\\')
            escape--;
        const bool is_escaped = (at - escape) % 2;
        if (!is_escaped && at[1] != quote)
            return at + 1;
        at += is_escaped ? 1 : 2;
    }
    lv_lexer_fail(lexer, start, "a quote (%c) is never closed", quote);
    return NULL;
}

// Files that were joined into one may each have brought a byte-order mark.
static const char *skip_blanks(lv_lexer *lexer, const char *at) {
    for (const char *before = NULL; at && at != before;) {
        while (is_space(*at))
            at++;
        before = at;
        at = at[0] == '\xEF' && at[1] == '\xBB' && at[2] == '\xBF' ? at + 3 : skip_comment(lexer, at);
    }
    return at;
}

// Adds digits to a number, which stays at its maximum once it has overflowed.
static const char *read_digits(const char *at, unsigned base, uint64_t *number) {
    for (;; at++) {
        const unsigned letter = (unsigned)(*at | 0x20) - 'a';
        const unsigned digit = is_digit(*at) ? (unsigned)(*at - '0') : base > 10 && letter < 6 ? letter + 10 : base;
        if (digit >= base)
            return at;
        *number = *number < UINT64_MAX / 32 ? *number * base + digit : INT64_MAX;
    }
}

// Up to 15 digits and a power of ten are both exact in a double, so one division rounds correctly.
static const char *read_decimal(const char *start, double *number) {
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    uint64_t digits = 0;
    const char *point = read_digits(start, 10, &digits),
               *end = *point == '.' ? read_digits(point + 1, 10, &digits) : point;
    const char *exponent = lv_ascii_lower(*end) == 'e' ? end + 1 + (end[1] == '-' || end[1] == '+') : end;
    if (end - start <= MAX_EXACT_DIGITS && !is_digit(*exponent)) {
        *number = end > point ? (double)(int64_t)digits / powers[end - point - 1] : (double)(int64_t)digits;
        return end;
    }
    end = is_digit(*exponent) ? exponent + strspn(exponent, "0123456789") : end;
    char copy[512];
    if (end - start >= (int)sizeof copy || snprintf(copy, sizeof copy, "%.*s", (int)(end - start), start) < 0 ||
        !lv_text_number(copy, number))
        *number = INFINITY;
    return end;
}

// Returns the end of the number at `at`, such as 12.5, 0x1F, x'1F' or b'1'. NULL if none starts there.
static const char *read_number(const char *at, double *number) {
    const char *end = NULL;
    const char first = lv_ascii_lower(at[0]);
    uint64_t digits = 0;
    if ((first == 'x' || first == 'b') && at[1] == '\'') {
        end = read_digits(at + 2, first == 'x' ? 16 : 2, &digits);
        *number = (double)digits;
        return *end == '\'' ? end + 1 : NULL;
    }
    if (first == '0' && (lv_ascii_lower(at[1]) == 'x' || at[1] == 'b')) {
        end = read_digits(at + 2, at[1] == 'b' ? 2 : 16, &digits);
        *number = (double)digits;
        end = end > at + 2 ? end : NULL;
    } else if (is_digit(first) || (first == '.' && is_digit(at[1]))) {
        end = read_decimal(at, number);
    }
    return end && !is_word_character(*end) ? end : NULL;
}

// Returns the end of the token, or NULL on failure.
static const char *read_token(lv_lexer *lexer, const char *at, lv_token *token) {
    const char *end = read_number(at, &token->number);
    if (end) {
        token->kind = LV_TOKEN_NUMBER;
    } else if (*at == '\'' || *at == '"' || *at == '`') {
        token->kind = *at == '`' ? LV_TOKEN_NAME : LV_TOKEN_STRING;
        end = skip_quoted(lexer, at);
    } else if (*at == '@' || is_word_character(*at)) {
        token->kind = *at == '@' ? LV_TOKEN_VARIABLE : LV_TOKEN_WORD;
        for (end = at + 1; is_word_character(*end);)
            end++;
    } else {
        token->kind = LV_TOKEN_SYMBOL;
        end = at + 1;
    }
    return end;
}

static void read_any_token(lv_lexer *lexer, const char *at) {
    lv_token *token = &lexer->token;
    at = is_word_character(*at) && *at != '\xEF' ? at : skip_blanks(lexer, at);
    const char *end = at && *at ? read_token(lexer, at, token) : NULL;
    if (end) {
        const bool is_name = token->kind == LV_TOKEN_NAME;
        token->text = at + is_name;
        token->length = (size_t)(end - is_name - token->text);
        lexer->next = end;
    } else if (!lexer->has_failed) {
        *token = (lv_token){LV_TOKEN_END, lexer->next}; // an error at the end is put on the last line that has a token
    }
}

// Nearly all tokens are commas, brackets and short whole numbers, so those take a short cut.
void lv_lexer_advance(lv_lexer *lexer) {
    const char *at = lexer->has_failed ? NULL : lexer->next;
    if (!at)
        return;
    while (*at == ' ' || *at == '\n')
        at++;
    const char *end = at;
    int64_t whole = 0;
    for (; is_digit(*end) && end - at < MAX_EXACT_DIGITS; end++)
        whole = whole * 10 + (*end - '0');
    if (*end != ',' && *end != '(' && *end != ')') {
        read_any_token(lexer, at);
        return;
    }
    lexer->next = end > at ? end : at + 1;
    lexer->token =
        (lv_token){end > at ? LV_TOKEN_NUMBER : LV_TOKEN_SYMBOL, at, (size_t)(lexer->next - at), (double)whole};
}

lv_lexer lv_lexer_start(const char *text, lv_error *err) {
    lv_lexer lexer = {.next = text, .counted = text, .line = 1, .err = err};
    lv_lexer_advance(&lexer);
    return lexer;
}

void lv_lexer_skip_statement(lv_lexer *lexer) {
    if (lv_lexer_at_end_of_statement(lexer))
        return;
    const char *at = lexer->next;
    while (at && *(at += strcspn(at, ";'\"`/-#")) && *at != ';') {
        const char *end = *at == '\'' || *at == '"' || *at == '`' ? skip_quoted(lexer, at) : skip_comment(lexer, at);
        at = end == at ? at + 1 : end;
    }
    lexer->next = at ? at : lexer->next;
    lv_lexer_advance(lexer);
}

bool lv_lexer_take_word(lv_lexer *lexer, const char *word) {
    const bool is_there = lv_lexer_at_word(lexer, word);
    if (is_there)
        lv_lexer_advance(lexer);
    return is_there;
}

size_t lv_token_unquote(lv_token string, char *text, size_t size) {
    static const char escapes[] = "0bnrtZ", meanings[] = "\0\b\n\r\t\x1A";
    size_t length = 0;
    for (const char *at = string.text + 1; at < string.text + string.length - 1 && length + 1 < size; at++) {
        const char *escape = *at == '\\' ? strchr(escapes, at[1]) : NULL;
        at += *at == '\\' || *at == *string.text;
        text[length++] = escape ? meanings[escape - escapes] : *at;
    }
    text[length] = '\0';
    return length;
}
