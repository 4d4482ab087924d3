// Splits MySQL text into tokens. It allocates nothing, and a token points into the text.
//
// The lexer remembers its first failure, after which every token is the end of the text.
#pragma once

#include "core/error.h"
#include "formats/server/tables.h"

typedef enum lv_token_kind {
    LV_TOKEN_END,
    LV_TOKEN_WORD,     // a keyword, or a bare name
    LV_TOKEN_NAME,     // in backticks, which are left out
    LV_TOKEN_STRING,   // with its quotes and escapes
    LV_TOKEN_NUMBER,   // decimal, hexadecimal or binary, with no sign
    LV_TOKEN_VARIABLE, // with its @
    LV_TOKEN_SYMBOL,   // any other character
} lv_token_kind;

typedef struct lv_token {
    lv_token_kind kind;
    const char *text;
    size_t length;
    double number;
} lv_token;

typedef struct lv_lexer {
    lv_token token;      // the current one
    const char *next;    // the text after it
    const char *counted; // lines have been counted up to here
    size_t line;
    lv_error *err;
    bool has_failed;
} lv_lexer;

// Reads the first token. The text must end in NUL, and outlive the lexer.
lv_lexer lv_lexer_start(const char *text, lv_error *err);

void lv_lexer_advance(lv_lexer *lexer);

// Moves to the semicolon that ends the statement, or to the end of the text. It is much faster than advancing.
void lv_lexer_skip_statement(lv_lexer *lexer);

// The line of a point in the text, from 1. It is quickest for points in ascending order.
size_t lv_lexer_line(lv_lexer *lexer, const char *at);

// Sets the error to "line N: cause", unless one is set already. Returns false.
bool lv_lexer_fail(lv_lexer *lexer, const char *at, const char *format, ...) LV_PRINTF(3);

// Fails with "expected WHAT, but found" and the current token.
bool lv_lexer_expected(lv_lexer *lexer, const char *what);

static inline bool lv_lexer_at_symbol(const lv_lexer *lexer, char symbol) {
    return lexer->token.kind == LV_TOKEN_SYMBOL && *lexer->token.text == symbol;
}

static inline bool lv_lexer_at_word(const lv_lexer *lexer, const char *word) {
    return lexer->token.kind == LV_TOKEN_WORD && lv_is_word(lexer->token.text, lexer->token.length, word);
}

static inline bool lv_lexer_at_name(const lv_lexer *lexer) {
    return lexer->token.kind == LV_TOKEN_WORD || lexer->token.kind == LV_TOKEN_NAME;
}

static inline bool lv_lexer_at_end_of_statement(const lv_lexer *lexer) {
    return lexer->token.kind == LV_TOKEN_END || lv_lexer_at_symbol(lexer, ';');
}

// These advance past the token if it is the one named, and return whether it was.
bool lv_lexer_take_word(lv_lexer *lexer, const char *word);

static inline bool lv_lexer_take_symbol(lv_lexer *lexer, char symbol) {
    const bool is_there = lv_lexer_at_symbol(lexer, symbol);
    if (is_there)
        lv_lexer_advance(lexer);
    return is_there;
}

// Copies the start of a string token's value, and returns the number of bytes copied, which may include NULs.
size_t lv_token_unquote(lv_token string, char *text, size_t size);
