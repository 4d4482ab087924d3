#include "formats/json/lenient_json.h"

#include <stdlib.h>
#include <string.h>

#include "formats/text/encoding.h"

static const char ESCAPED[] = "\b\f\n\r\t", ESCAPE_LETTERS[] = "bfnrt";

// Strict JSON being made, with every line where it was.
typedef struct tidier {
    const char *next;
    lv_bytes out;
    size_t last_comma; // its place in `out` plus one, if nothing but white space has followed it; else 0
    bool ok;
} tidier;

static void put(tidier *t, char c) {
    t->ok = t->ok && LV_PUSH(&t->out, c);
}

static bool is_curly_quote(const char *c) {
    return strncmp(c, "\u201C", 3) == 0 || strncmp(c, "\u201D", 3) == 0 || strncmp(c, "\u201E", 3) == 0;
}

static bool is_escape(const char *backslash) {
    return backslash[1] == 'u' ? strspn(backslash + 2, "0123456789abcdefABCDEF") >= 4
                               : backslash[1] && strchr("\"\\/bfnrt", backslash[1]);
}

static bool ends_string(const char *c, bool is_curly) {
    return !*c || *c == '\n' || *c == '"' || (is_curly && is_curly_quote(c));
}

// One backslash that escapes nothing shows that none of the string's single ones was meant to.
static void tidy_string(tidier *t, bool is_curly) {
    const char *c = t->next + (is_curly ? 3 : 1);
    bool is_literal = false;
    for (const char *look = c; !ends_string(look, is_curly); look++) {
        is_literal |= *look == '\\' && !is_escape(look);
        look += *look == '\\' && is_escape(look);
    }
    put(t, '"');
    for (; !ends_string(c, is_curly); c++) {
        put(t, *c);
        if (*c == '\\')
            put(t, is_literal && c[1] != '\\' ? '\\' : *++c);
    }
    const bool is_closed = *c && *c != '\n';
    if (is_closed)
        put(t, '"');
    t->next = c + (!is_closed ? 0 : *c == '"' ? 1 : 3);
}

// A block comment that is never closed is left for the parser to complain of.
static size_t blank_length(const char *c) {
    if (strncmp(c, "\u00A0", 2) == 0)
        return 2;
    if (*c == '#' || strncmp(c, "//", 2) == 0)
        return strcspn(c, "\n");
    const char *end = strncmp(c, "/*", 2) == 0 ? strstr(c + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - c) : *c == ' ' || *c == '\t' || *c == '\n';
}

const char *lv_lenient_json_skip_blanks(const char *text) {
    while (blank_length(text))
        text += blank_length(text);
    return text;
}

const char *lv_lenient_json_skip_string(const char *text) {
    tidier t = {.next = text}; // which is not `ok`, and so makes nothing
    if (*text == '"' || is_curly_quote(text))
        tidy_string(&t, *text != '"');
    return t.next;
}

static void tidy(tidier *t) {
    char last = '\0'; // that was not white space
    while (t->ok && *t->next) {
        const char c = *t->next;
        size_t blank = blank_length(t->next);
        if (blank) {
            while (blank--)
                put(t, *t->next++ == '\n' ? '\n' : ' ');
            continue;
        }
        if (t->last_comma && (c == ']' || c == '}'))
            t->out.items[t->last_comma - 1] = ' ';
        t->last_comma = c == ',' && last != '[' && last != '{' ? t->out.count + 1 : 0;
        last = c;
        if (c == '"' || is_curly_quote(t->next))
            tidy_string(t, c != '"');
        else
            put(t, *t->next++);
        if (c == '/') // which is an error, so nothing after it matters
            break;
    }
    put(t, '\0');
}

static json_t *parse(const char *strict, lv_error *err) {
    json_error_t why;
    json_t *root = json_loads(strict, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &why);
    if (!root)
        lv_error_set(err, LV_ERROR_CORRUPT, "line %d, column %d: %s", why.line, why.column, why.text);
    return root;
}

json_t *lv_lenient_json_load(const lv_file *file, size_t limit, const char *encoding, lv_error *err) {
    lv_bytes text = {0};
    json_t *root = NULL;
    if (lv_encoding_load(file, limit, encoding, &text, err)) {
        tidier t = {.next = text.items, .ok = true};
        tidy(&t);
        if ((t.ok || lv_out_of_memory(err)) && lv_encoding_check(t.out.items, 1, encoding, err))
            root = parse(t.out.items, err);
        free(t.out.items);
    }
    free(text.items);
    return root;
}

void lv_lenient_json_fix_path(const char *text, char *path) {
    for (; *text; text++) {
        const char *escaped = strchr(ESCAPED, *text);
        if (escaped)
            *path++ = '\\';
        *path++ = *(escaped ? &ESCAPE_LETTERS[escaped - ESCAPED] : text);
    }
    *path = '\0';
}
