#include "base/csv.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool push_utf8(lv_bytes *text, unsigned code) {
    if (code < 0x80)
        return LV_PUSH(text, (char)code);
    const bool led = code < 0x800
                         ? LV_PUSH(text, (char)(0xC0 | code >> 6))
                         : LV_PUSH(text, (char)(0xE0 | code >> 12)) && LV_PUSH(text, (char)(0x80 | (code >> 6 & 0x3F)));
    return led && LV_PUSH(text, (char)(0x80 | (code & 0x3F)));
}

// Characters beyond the basic plane become U+FFFD: they can be neither part of a number nor of a column that we read.
static bool convert_utf16(lv_bytes *text, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)text->items;
    lv_bytes utf8 = {0};
    bool ok = true;
    for (size_t at = 0; ok && at + 1 < text->count; at += 2) {
        const unsigned code = (unsigned)bytes[at + !big_endian] << 8 | bytes[at + big_endian];
        ok = push_utf8(&utf8, code >= 0xD800 && code < 0xE000 ? 0xFFFD : code);
    }
    if (!ok || !LV_PUSH(&utf8, '\0')) {
        free(utf8.items);
        return false;
    }
    utf8.count--;
    free(text->items);
    *text = utf8;
    return true;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool lv_csv_normalise(lv_bytes *text, lv_error *err) {
    const bool big_endian = starts_with(text->items, "\xFE\xFF");
    if ((big_endian || starts_with(text->items, "\xFF\xFE")) && !convert_utf16(text, big_endian))
        return lv_out_of_memory(err);
    if (strlen(text->items) != text->count)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "is not a text file; save the table as CSV");
    const char *from = text->items;
    while (starts_with(from, "\xEF\xBB\xBF"))
        from += 3;
    char *to = text->items;
    for (; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    text->count = (size_t)(to - text->items);
    return true;
}

static bool is_padding(const lv_csv *csv, char c) {
    return c == ' ' || (c == '\t' && csv->separator != '\t');
}

// The cursor stands after the opening quote.
static bool read_quoted(lv_csv *csv, lv_error *err) {
    const size_t first_line = csv->line;
    for (;; csv->next++) {
        if (!*csv->next)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: a quote is opened and never closed", first_line);
        if (*csv->next == '"' && *++csv->next != '"')
            return true;
        csv->line += *csv->next == '\n';
        if (!LV_PUSH(&csv->fields, *csv->next))
            return lv_out_of_memory(err);
    }
}

static bool read_field(lv_csv *csv, lv_error *err) {
    size_t start = csv->fields.count;
    while (is_padding(csv, *csv->next))
        csv->next++;
    if (*csv->next == '"') {
        csv->next++;
        if (!read_quoted(csv, err))
            return false;
    }
    for (; *csv->next && *csv->next != '\n' && *csv->next != csv->separator; csv->next++)
        if (!LV_PUSH(&csv->fields, *csv->next))
            return lv_out_of_memory(err);
    while (csv->fields.count > start && is_padding(csv, csv->fields.items[csv->fields.count - 1]))
        csv->fields.count--;
    while (start < csv->fields.count && is_padding(csv, csv->fields.items[start]))
        start++;
    return (LV_PUSH(&csv->fields, '\0') && LV_PUSH(&csv->starts, start)) || lv_out_of_memory(err);
}

bool lv_csv_read_row(lv_csv *csv, lv_error *err) {
    csv->starts.count = csv->fields.count = 0;
    while (read_field(csv, err)) {
        if (!*csv->next)
            return true;
        if (*csv->next++ == '\n') {
            csv->line++;
            return true;
        }
    }
    return false;
}

const char *lv_csv_field(const lv_csv *csv, size_t index) {
    return index < csv->starts.count ? csv->fields.items + csv->starts.items[index] : "";
}

void lv_csv_free(lv_csv *csv) {
    free(csv->starts.items);
    free(csv->fields.items);
}

void lv_csv_write_text(FILE *stream, const char *text) {
    const bool quoted = strpbrk(text, ",\"\r\n") != NULL;
    if (quoted)
        fputc('"', stream);
    if (*text && strchr("=+-@\t\r", *text))
        fputc('\'', stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    if (quoted)
        fputc('"', stream);
}

void lv_csv_write_numbers(FILE *stream, const double *values, size_t count, char end) {
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i]))
            fprintf(stream, "%.6f", fabs(values[i]) <= 5e-7 ? 0 : values[i]);
        fputc(i + 1 < count ? ',' : end, stream);
    }
}
