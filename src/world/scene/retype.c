#include "world/scene/retype.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF };

typedef struct typist {
    const lv_bytes *raw;
    size_t unit; // bytes: 2 in UTF-16, else 1
    bool is_big_endian, is_windows_1252;
    const char *line_end;
    lv_bytes out;
    bool ok;
} typist;

static unsigned unit_at(const typist *t, size_t at) {
    const unsigned char *bytes = (const unsigned char *)t->raw->items + at;
    return at + t->unit > t->raw->count ? 0
           : t->unit == 1               ? *bytes
                                        : (unsigned)bytes[!t->is_big_endian] << 8 | bytes[t->is_big_endian];
}

static size_t utf8_length(const char *c) {
    const unsigned char lead = (unsigned char)*c;
    return 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
}

// How many bytes of the file a character of the text came from.
static size_t width_of(const typist *t, size_t at, const char *c) {
    if (*c == '\n')
        return t->unit << (unit_at(t, at) == '\r' && unit_at(t, at + t->unit) == '\n');
    if (t->unit == 2)
        return utf8_length(c) == 4 ? 4 : 2;
    return strncmp(t->raw->items + at, c, utf8_length(c)) == 0 ? utf8_length(c) : 1;
}

static size_t past_marks(const typist *t) {
    size_t at = 0;
    while (t->unit == 2 ? unit_at(t, at) == BYTE_ORDER_MARK : strncmp(t->raw->items + at, "\uFEFF", 3) == 0)
        at += t->unit == 2 ? 2 : 3;
    return at;
}

// JSON has no NUL, and starts with ASCII, so UTF-16 shows in the first two bytes.
static typist typist_of(const lv_bytes *raw, const char *text) {
    const bool is_big_endian = raw->items[0] == '\0' || strncmp(raw->items, "\xFE\xFF", 2) == 0;
    typist t = {raw, strlen(raw->items) < raw->count ? 2 : 1, is_big_endian, .ok = true};
    for (size_t at = past_marks(&t); *text; at += width_of(&t, at, text), text += utf8_length(text)) {
        t.is_windows_1252 |= t.unit == 1 && width_of(&t, at, text) < utf8_length(text);
        if (*text == '\n' && !t.line_end)
            t.line_end = width_of(&t, at, text) > t.unit ? "\r\n" : unit_at(&t, at) == '\r' ? "\r" : "\n";
    }
    t.line_end = t.line_end ? t.line_end : "\n";
    return t;
}

static void put_bytes(typist *t, const char *bytes, size_t count) {
    t->ok = t->ok && LV_RESERVE(&t->out, count + 1) && t->out.items;
    if (!t->ok)
        return;
    memcpy(t->out.items + t->out.count, bytes, count);
    t->out.count += count;
    t->out.items[t->out.count] = '\0';
}

static void put_unit(typist *t, unsigned unit) {
    const char bytes[] = {(char)(unit >> 8), (char)unit, (char)(unit >> 8)};
    put_bytes(t, bytes + !t->is_big_endian, t->unit);
}

// What Windows-1252 does not share with Latin-1 stays UTF-8, which can be read beside it.
static void put_character(typist *t, const char *c) {
    const size_t length = utf8_length(c);
    unsigned code = (unsigned char)*c & (length > 1 ? 0x7FU >> length : 0x7F);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)c[i] & 0x3F);
    if (t->unit == 1 && !(t->is_windows_1252 && code >= 0xA0 && code <= 0xFF)) {
        put_bytes(t, c, length);
    } else if (code < 0x10000) {
        put_unit(t, code);
    } else {
        put_unit(t, 0xD800 | (code - 0x10000) >> 10);
        put_unit(t, 0xDC00 | (code & 0x3FF));
    }
}

static void put_text(typist *t, const char *text) {
    for (; *text; text += utf8_length(text)) {
        for (const char *c = t->line_end; *text == '\n' && *c; c++)
            put_character(t, c);
        if (*text != '\n')
            put_character(t, text);
    }
}

static int compare_edits(const void *first, const void *second) {
    const lv_text_edit *a = first, *b = second;
    return a->start != b->start ? LV_ORDER(a->start, b->start)
           : a->end != b->end   ? LV_ORDER(a->end, b->end)
                                : LV_ORDER(a->order, b->order);
}

bool lv_retype(lv_bytes *raw, const char *text, lv_text_edit *edits, size_t count) {
    typist t = typist_of(raw, text);
    lv_sort(edits, count, sizeof *edits, compare_edits);
    size_t copied = 0, at = past_marks(&t), in_text = 0;
    for (const lv_text_edit *edit = edits; edit < edits + count; edit++) {
        for (; in_text < edit->start; in_text += utf8_length(text + in_text))
            at += width_of(&t, at, text + in_text);
        put_bytes(&t, raw->items + copied, at - copied);
        put_text(&t, edit->text);
        for (; in_text < edit->end; in_text += utf8_length(text + in_text))
            at += width_of(&t, at, text + in_text);
        copied = at;
    }
    put_bytes(&t, raw->items + copied, raw->count - copied);
    free(t.ok ? raw->items : t.out.items);
    if (t.ok)
        *raw = t.out;
    return t.ok;
}
