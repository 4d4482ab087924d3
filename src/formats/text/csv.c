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

void lv_csv_write_text(FILE *stream, const char *text) {
    const bool quoted = strpbrk(text, ",\"\r\n") != NULL;
    if (quoted)
        fputc('"', stream);
    if (starts_formula(text))
        fputc('\'', stream);
    while (*text) {
        uint32_t code;
        const size_t control = strchr("\t\r\n", *text) ? 0 : lv_text_control_at(text, &code);
        if (*text == '"')
            fputc('"', stream);
        fputc(control ? '?' : *text, stream);
        // In locales with a decimal comma, a spreadsheet starts a new cell after each semicolon.
        if (*text == ';' && text[1] != ' ' && starts_formula(text + 1))
            fputc('\'', stream);
        text += control ? control : 1;
    }
    if (quoted)
        fputc('"', stream);
}

void lv_csv_write_degrees(FILE *stream, double longitude, double latitude, char end) {
    if (isnan(longitude + latitude))
        fprintf(stream, ",%c", end);
    else
        fprintf(stream, "%.9f,%.9f%c", longitude, latitude, end);
}

// Gives the digits of "%.6f" several times as fast. It leaves to printf a number that is huge, or so near a tie that
// the rounding of the multiplication could decide it.
static void write_number(FILE *stream, double value) {
    const double scaled = fabs(value) * 1e6, rounded = rint(scaled);
    if (rounded != 0 && !(scaled < 1e13 && fabs(scaled - rounded) < 0.49)) {
        fprintf(stream, "%.6f", value);
        return;
    }
    char text[24], *const end = text + sizeof text, *start = end;
    for (uint64_t digits = (uint64_t)rounded; digits || end - start < 8; digits /= 10) {
        if (end - start == 6)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    if (value < 0 && rounded != 0)
        *--start = '-';
    fwrite(start, 1, (size_t)(end - start), stream);
}

void lv_csv_write_numbers(FILE *stream, const double *values, size_t count, char end) {
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i]))
            write_number(stream, values[i]);
        if (i + 1 < count || end)
            fputc(i + 1 < count ? ',' : end, stream);
    }
}
