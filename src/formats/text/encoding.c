#include "formats/text/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum { DOS_END_OF_FILE = 0x1A };

#define INVALID '\xFF' // a byte that never occurs in UTF-8
#define NO_CONVERTER ((iconv_t)-1)

static const char *or_default(const char *encoding) {
    return encoding && *encoding ? encoding : "UTF-8";
}

bool lv_encoding_is_known(const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", or_default(encoding));
    return converter != NO_CONVERTER && iconv_close(converter) == 0;
}

static const char *detect_encoding(const lv_bytes *text, const char *named) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *encoding;
    } boms[] = {{LV_BYTE_ORDER_MARK, 3, "UTF-8"},
                {"\xFF\xFE\0\0", 4, "UTF-32LE"},
                {"\0\0\xFE\xFF", 4, "UTF-32BE"},
                {"\xFF\xFE", 2, "UTF-16LE"},
                {"\xFE\xFF", 2, "UTF-16BE"}};
    for (size_t i = 0; i < LV_COUNT(boms); i++)
        if (text->count >= boms[i].size && memcmp(text->items, boms[i].bytes, boms[i].size) == 0)
            return boms[i].encoding;
    return or_default(named);
}

// Returns the size of the encoding's code unit, by counting the zero bytes that make one NUL.
static size_t unit_size(iconv_t converter) {
    char zeros[4] = {0}, nul, *from = zeros, *to = &nul;
    size_t left = sizeof zeros, space = 1;
    iconv(converter, &from, &left, &to, &space);
    return left < sizeof zeros ? sizeof zeros - left : 1;
}

// Replaces each invalid code unit with INVALID. Returns false when memory ran out.
static bool convert(iconv_t converter, const lv_bytes *text, lv_bytes *utf8) {
    enum { SPARE = 64 }; // bytes: for the longest character, and for the INVALID and NUL that may follow
    char *from = text->items;
    size_t left = text->count;
    for (bool is_done = false; !is_done;) {
        if (!LV_RESERVE(utf8, left + SPARE))
            return false;
        char *to = utf8->items + utf8->count;
        size_t space = utf8->capacity - utf8->count - 2;
        is_done = !left; // a final call with no input flushes a letter that was waiting for a combining accent
        if (iconv(converter, is_done ? NULL : &from, &left, &to, &space) == (size_t)-1 && errno != E2BIG) {
            const size_t unit = unit_size(converter), skipped = unit < left ? unit : left;
            from += skipped;
            left -= skipped;
            *to++ = INVALID;
        }
        *to = '\0';
        utf8->count = (size_t)(to - utf8->items);
    }
    return true;
}

bool lv_encoding_decode(lv_bytes *text, const char *encoding, lv_error *err) {
    encoding = detect_encoding(text, encoding);
    if (!lv_text_equal_loosely(encoding, "UTF-8")) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        if (converter == NO_CONVERTER)
            return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "this system cannot read the encoding %s", encoding);
        lv_bytes utf8 = {0};
        const bool ok = convert(converter, text, &utf8);
        iconv_close(converter);
        free(ok ? text->items : utf8.items);
        if (!ok)
            return lv_out_of_memory(err);
        *text = utf8;
    }
    return strlen(text->items) == text->count ||
           LV_FAIL(
               err, LV_ERROR_WRONG_KIND,
               "is not a text file, unless it is UTF-16 with no byte-order mark, which needs --text-encoding utf-16le or utf-16be");
}

size_t lv_encoding_bom_length(const char *utf8) {
    size_t length = 0;
    while (strncmp(utf8 + length, LV_BYTE_ORDER_MARK, strlen(LV_BYTE_ORDER_MARK)) == 0)
        length += strlen(LV_BYTE_ORDER_MARK);
    return length;
}

bool lv_encoding_normalise(lv_bytes *text, const char *encoding, lv_error *err) {
    if (!lv_encoding_decode(text, encoding, err))
        return false;
    const char *from = text->items + lv_encoding_bom_length(text->items);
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

bool lv_encoding_load(const lv_file *file, size_t limit, const char *encoding, lv_bytes *text, lv_error *err) {
    return lv_file_load(file, limit, text, err) && lv_encoding_normalise(text, encoding, err);
}

bool lv_encoding_check(const char *text, size_t line, const char *encoding, lv_error *err) {
    const char *invalid = text + lv_text_valid_length(text);
    for (; *invalid && text < invalid; text++)
        line += *text == '\n';
    return !*invalid ||
           LV_FAIL(err, LV_ERROR_CORRUPT,
                   "line %zu: the text is not valid %s; give the file's encoding with --text-encoding, such "
                   "as windows-1252 (Western), windows-1251 (Cyrillic) or cp932 (Japanese)",
                   line, or_default(encoding));
}

void lv_encoding_peek(const lv_file *file, char start[LV_PEEK_SIZE]) {
    unsigned char bytes[4 * LV_PEEK_SIZE];
    const size_t count = lv_file_read_at(file, 0, bytes, sizeof bytes);
    size_t length = 0;
    for (size_t i = 0; i < count && length + 1 < LV_PEEK_SIZE; i++)
        if (bytes[i] && bytes[i] < 0x80 && (length || !strchr(" \t\r\n", bytes[i])))
            start[length++] = (char)bytes[i];
    start[length] = '\0';
}
