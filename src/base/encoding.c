#include "base/encoding.h"

#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD, DOS_END_OF_FILE = 0x1A };

static bool push_utf8(lv_bytes *text, unsigned code) {
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    bool ok = LV_PUSH(text, (char)(leads[following] | code >> 6 * following));
    while (ok && following--)
        ok = LV_PUSH(text, (char)(0x80 | (code >> 6 * following & 0x3F)));
    return ok;
}

static bool replace_text(lv_bytes *text, lv_bytes *utf8, bool ok) {
    if (!ok || !LV_PUSH(utf8, '\0')) {
        free(utf8->items);
        return false;
    }
    utf8->count--;
    free(text->items);
    *text = *utf8;
    return true;
}

static unsigned unit_at(const lv_bytes *text, size_t at, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)text->items;
    return at + 1 < text->count ? (unsigned)bytes[at + !big_endian] << 8 | bytes[at + big_endian] : 0;
}

static bool convert_utf16(lv_bytes *text, bool big_endian) {
    lv_bytes utf8 = {0};
    bool ok = true;
    for (size_t at = 0; ok && at + 1 < text->count; at += 2) {
        unsigned code = unit_at(text, at, big_endian);
        const unsigned next = unit_at(text, at + 2, big_endian);
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        ok = push_utf8(&utf8, (code & ~0x7FFU) == 0xD800 ? REPLACEMENT : code);
    }
    return replace_text(text, &utf8, ok);
}

// With no mark, two ASCII characters at the start give it away.
static bool is_utf16(const lv_bytes *text, bool big_endian) {
    const unsigned first = unit_at(text, 0, big_endian), second = unit_at(text, 2, big_endian);
    return first == 0xFEFF || (first && first < 0x80 && second && second < 0x80);
}

// The length of the UTF-8 character that starts here, or 0 if none does.
static size_t utf8_length(const unsigned char *c) {
    const size_t length = *c < 0x80 ? 1 : *c < 0xC2 ? 0 : *c < 0xE0 ? 2 : *c < 0xF0 ? 3 : *c < 0xF5 ? 4 : 0;
    for (size_t i = 1; i < length; i++)
        if ((c[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

static unsigned from_windows_1252(unsigned char byte) {
    static const uint16_t unlike_latin_1[32] = {0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                                0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                                0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte < 0xA0 ? unlike_latin_1[byte - 0x80] : byte;
}

static bool mend_utf8(lv_bytes *text) {
    const unsigned char *start = (const unsigned char *)text->items, *c = start;
    while (*c && utf8_length(c))
        c += utf8_length(c);
    if (!*c)
        return true;
    lv_bytes utf8 = {0};
    bool ok = true;
    for (c = start; ok && *c;) {
        size_t length = utf8_length(c);
        if (!length)
            ok = push_utf8(&utf8, from_windows_1252(*c++));
        while (ok && length--)
            ok = LV_PUSH(&utf8, (char)*c++);
    }
    return replace_text(text, &utf8, ok);
}

bool lv_encoding_normalise(lv_bytes *text, lv_error *err) {
    const bool big_endian = is_utf16(text, true);
    if ((big_endian || is_utf16(text, false)) && !convert_utf16(text, big_endian))
        return lv_out_of_memory(err);
    if (strlen(text->items) != text->count)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "is not a text file");
    if (!mend_utf8(text))
        return lv_out_of_memory(err);
    const char *from = text->items;
    while (strncmp(from, "\xEF\xBB\xBF", 3) == 0)
        from += 3;
    char *to = text->items;
    for (; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    to -= to > text->items && to[-1] == DOS_END_OF_FILE;
    *to = '\0';
    text->count = (size_t)(to - text->items);
    return true;
}

bool lv_encoding_load(const lv_file *file, size_t limit, lv_bytes *text, lv_error *err) {
    return lv_file_load(file, limit, text, err) && lv_encoding_normalise(text, err);
}

void lv_encoding_glimpse(const lv_file *file, char start[LV_GLIMPSE_SIZE]) {
    unsigned char bytes[4 * LV_GLIMPSE_SIZE];
    const size_t count = lv_file_read_at(file, 0, bytes, sizeof bytes);
    size_t length = 0;
    for (size_t i = 0; i < count && length + 1 < LV_GLIMPSE_SIZE; i++)
        if (bytes[i] && bytes[i] < 0x80 && (length || !strchr(" \t\r\n", bytes[i])))
            start[length++] = (char)bytes[i];
    start[length] = '\0';
}
