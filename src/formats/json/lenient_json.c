#include "formats/json/lenient_json.h"

#include <stdlib.h>
#include <string.h>

#include "formats/text/encoding.h"

static const char ESCAPED[] = "\b\f\n\r\t", ESCAPE_LETTERS[] = "bfnrt";

// Converts lenient JSON to strict JSON. Line numbers are preserved, so that the parser's errors match the file.
typedef struct converter {
    const char *next;
    lv_bytes out;
    size_t last_comma; // the comma's offset in `out` plus one, if only whitespace has followed it; else 0
    bool ok;
} converter;

static void put(converter *conv, char c) {
    conv->ok = conv->ok && LV_PUSH(&conv->out, c);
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

// If any backslash in the string is not a valid escape, all of its single backslashes are taken literally.
static void convert_string(converter *conv, bool is_curly) {
    const char *c = conv->next + (is_curly ? 3 : 1);
    bool is_literal = false;
    for (const char *ahead = c; !ends_string(ahead, is_curly); ahead++) {
        is_literal |= *ahead == '\\' && !is_escape(ahead);
        ahead += *ahead == '\\' && is_escape(ahead);
    }
    put(conv, '"');
    for (; !ends_string(c, is_curly); c++) {
        put(conv, *c);
        if (*c == '\\')
            put(conv, is_literal && c[1] != '\\' ? '\\' : *++c);
    }
    const bool is_closed = *c && *c != '\n';
    if (is_closed)
        put(conv, '"');
    conv->next = c + (!is_closed ? 0 : *c == '"' ? 1 : 3);
}

// Returns the length of the whitespace character or comment at `c`, or 0. An unclosed block comment is left for the
// parser to report.
static size_t whitespace_length(const char *c) {
    if (strncmp(c, "\u00A0", 2) == 0)
        return 2;
    if (*c == '#' || strncmp(c, "//", 2) == 0)
        return strcspn(c, "\n");
    const char *end = strncmp(c, "/*", 2) == 0 ? strstr(c + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - c) : *c == ' ' || *c == '\t' || *c == '\n';
}

const char *lv_lenient_json_skip_whitespace(const char *text) {
    while (whitespace_length(text))
        text += whitespace_length(text);
    return text;
}

const char *lv_lenient_json_skip_string(const char *text) {
    converter conv = {.next = text}; // `ok` is false, so nothing is written
    if (*text == '"' || is_curly_quote(text))
        convert_string(&conv, *text != '"');
    return conv.next;
}

static void convert_to_strict(converter *conv) {
    char last = '\0'; // the last character that was not whitespace
    while (conv->ok && *conv->next) {
        const char c = *conv->next;
        size_t whitespace = whitespace_length(conv->next);
        if (whitespace) {
            while (whitespace--)
                put(conv, *conv->next++ == '\n' ? '\n' : ' ');
            continue;
        }
        if (conv->last_comma && (c == ']' || c == '}'))
            conv->out.items[conv->last_comma - 1] = ' ';
        conv->last_comma = c == ',' && last != '[' && last != '{' ? conv->out.count + 1 : 0;
        last = c;
        if (c == '"' || is_curly_quote(conv->next))
            convert_string(conv, c != '"');
        else
            put(conv, *conv->next++);
        if (c == '/') // a syntax error, so the rest does not matter
            break;
    }
    put(conv, '\0');
}

static json_t *parse(const char *strict, lv_error *err) {
    json_error_t error;
    json_t *root = json_loads(strict, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &error);
    if (!root)
        lv_error_set(err, LV_ERROR_CORRUPT, "line %d, column %d: %s", error.line, error.column, error.text);
    return root;
}

json_t *lv_lenient_json_load(const lv_file *file, size_t limit, const char *encoding, lv_error *err) {
    lv_bytes text = {0};
    json_t *root = NULL;
    if (lv_encoding_load(file, limit, encoding, &text, err)) {
        converter conv = {.next = text.items, .ok = true};
        convert_to_strict(&conv);
        if ((conv.ok || lv_out_of_memory(err)) && lv_encoding_check(conv.out.items, 1, encoding, err))
            root = parse(conv.out.items, err);
        free(conv.out.items);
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
