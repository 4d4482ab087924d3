#include "formats/text/csv.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

void lv_csv_start(lv_csv *csv, const char *text, size_t line, char separator) {
    csv->next = text;
    csv->line = line;
    csv->separator = separator;
}

static bool is_padding(const lv_csv *csv, char c) {
    return c == ' ' || (c == '\t' && csv->separator != '\t');
}

// The cursor is just after the opening quote.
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

static bool starts_formula(const char *text) {
    text += strspn(text, " ");
    return *text && strchr("=+-@\t\r", *text);
}

// Gives the characters of a cell to `put`, one at a time.
static void escape_text(const char *text, void (*put)(void *target, char c), void *target) {
    const bool quoted = strpbrk(text, ",\"\r\n") != NULL;
    if (quoted)
        put(target, '"');
    if (starts_formula(text))
        put(target, '\'');
    while (*text) {
        uint32_t code;
        const bool is_plain = *text >= ' ' && *text <= '~';
        const size_t control = is_plain || strchr("\t\r\n", *text) ? 0 : lv_text_control_at(text, &code);
        if (*text == '"')
            put(target, '"');
        put(target, (char)(control ? '?' : *text));
        // In locales with a decimal comma, a spreadsheet starts a new cell after each semicolon.
        if (*text == ';' && text[1] != ' ' && starts_formula(text + 1))
            put(target, '\'');
        text += control ? control : 1;
    }
    if (quoted)
        put(target, '"');
}

static void put_in_stream(void *stream, char c) {
    fputc(c, stream);
}

static void put_in_memory(void *next, char c) {
    *(*(char **)next)++ = c;
}

void lv_csv_write_text(FILE *stream, const char *text) {
    escape_text(text, put_in_stream, stream);
}

char *lv_csv_format_text(char *at, const char *text) {
    escape_text(text, put_in_memory, (void *)&at);
    return at;
}

void lv_csv_write_degrees(FILE *stream, double longitude, double latitude, char end) {
    if (isnan(longitude + latitude))
        fprintf(stream, ",%c", end);
    else
        fprintf(stream, "%.9f,%.9f%c", longitude, latitude, end);
}

// Gives the digits of "%.6f" several times as fast. It leaves to printf a number that is huge, or so near a tie that
// the rounding of the multiplication could decide it.
char *lv_csv_format_number(char *at, double value) {
    const double scaled = fabs(value) * 1e6, rounded = rint(scaled);
    if (isnan(value))
        return at;
    if (rounded != 0 && !(scaled < 1e13 && fabs(scaled - rounded) < 0.49))
        return at + snprintf(at, LV_CSV_NUMBER_SIZE, "%.6f", value);
    char text[24], *const end = text + sizeof text, *start = end;
    const uint64_t millionths = (uint64_t)rounded;
    for (uint32_t digits = (uint32_t)(millionths % 1000000); end - start < 6; digits /= 10)
        *--start = (char)('0' + digits % 10);
    *--start = '.';
    for (uint32_t digits = (uint32_t)(millionths / 1000000); digits || end - start < 8; digits /= 10)
        *--start = (char)('0' + digits % 10);
    if (value < 0 && rounded != 0)
        *--start = '-';
    memcpy(at, start, (size_t)(end - start));
    return at + (end - start);
}

void lv_csv_write_numbers(FILE *stream, const double *values, size_t count, char end) {
    for (size_t i = 0; i < count; i++) {
        char text[LV_CSV_NUMBER_SIZE + 1], *at = lv_csv_format_number(text, values[i]);
        if (i + 1 < count || end)
            *at++ = (char)(i + 1 < count ? ',' : end);
        fwrite(text, 1, (size_t)(at - text), stream);
    }
}
