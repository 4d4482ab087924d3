#include "base/table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/csv.h"
#include "base/text.h"

enum { LONGEST_NUMBER = 64, SHOWN = 40 /* characters of a bad value that an error repeats */ };

typedef enum mark { POINT, COMMA, MARK_COUNT } mark;

// What the table has shown of one mark. "1,234" alone says nothing: it is 1.234 or 1234.
typedef struct mark_use {
    bool is_decimal;   // some number can be read no other way
    size_t doubt_line; // of the first number that could be read both ways, or 0
    char doubt[SHOWN + 1];
} mark_use;

typedef struct parser {
    lv_csv csv;
    const char *const *names;
    size_t column_count, field_of[LV_TABLE_MAX_COLUMNS], header_fields;
    mark_use marks[MARK_COUNT];
} parser;

// A heading may carry our own unit. Any other unit makes it a different column.
static bool heading_is(const char *heading, const char *name) {
    static const char *const units[] = {"", " (m)", "(m)", " [m]", "[m]"};
    for (size_t i = 0; i < LV_COUNT(units); i++) {
        char spelling[SHOWN];
        snprintf(spelling, sizeof spelling, "%s%s", name, units[i]);
        if (lv_text_same(heading, spelling))
            return true;
    }
    return false;
}

// Whether the row last read names every column. `repeated` gets a name that it has twice.
static bool match_header(parser *p, const char **repeated) {
    *repeated = NULL;
    p->header_fields = p->csv.starts.count;
    for (size_t column = 0; column < p->column_count; column++) {
        size_t found = 0;
        for (size_t field = 0; field < p->header_fields; field++) {
            if (heading_is(lv_csv_field(&p->csv, field), p->names[column])) {
                p->field_of[column] = field;
                found++;
            }
        }
        if (!found)
            return false;
        if (found > 1)
            *repeated = p->names[column];
    }
    return true;
}

static bool find_header(parser *p, const char *text, lv_error *err) {
    for (size_t line = 1; *text && line <= LV_TABLE_MAX_TITLE + 1; line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            p->csv.next = text;
            p->csv.line = line;
            p->csv.separator = *separator;
            const char *repeated;
            if (lv_csv_read_row(&p->csv, err) && match_header(p, &repeated))
                return !repeated ||
                       LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: two columns are named %s", line, repeated);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    char wanted[LV_TABLE_MAX_COLUMNS * SHOWN] = "";
    for (size_t column = 0; column < p->column_count; column++) {
        lv_text_append(wanted, sizeof wanted, column ? "," : "");
        lv_text_append(wanted, sizeof wanted, p->names[column]);
    }
    return LV_FAIL(err, LV_ERROR_CORRUPT, "no header: the table must begin with a line that names the columns %s",
                   wanted);
}

// Copies a field, with typographic minus signs and spaces made plain. False if it is too long for a number.
static bool simplify(const char *field, char plain[LONGEST_NUMBER]) {
    static const struct {
        const char *fancy;
        char plain;
    } swaps[] = {{"\u2212", '-'}, {"\u2013", '-'},  {"\u00A0", ' '}, {"\u202F", ' '},
                 {"\u2009", ' '}, {"\u2019", '\''}, {"\xA0", ' '}};
    size_t length = 0;
    while (*field && length < LONGEST_NUMBER - 1) {
        char c = *field;
        size_t taken = 1;
        for (size_t i = 0; (c & 0x80) && i < LV_COUNT(swaps); i++) {
            if (strncmp(field, swaps[i].fancy, strlen(swaps[i].fancy)) == 0) {
                c = swaps[i].plain;
                taken = strlen(swaps[i].fancy);
            }
        }
        field += taken;
        if (length || c != ' ')
            plain[length++] = c;
    }
    plain[length] = '\0';
    return !*field;
}

// Reads a number whose decimal mark is `decimal`. The other mark, a space or an apostrophe may group thousands.
static bool read_with_mark(const char *text, mark decimal, double *value) {
    const char *const digits = "0123456789";
    char bare[LONGEST_NUMBER];
    size_t length = *text == '-' || *text == '+';
    const size_t leading = strspn(text + length, digits);
    const bool may_group = leading >= 1 && leading <= 3 && text[length] != '0';
    length += leading;
    memcpy(bare, text, length);
    text += length;
    while (may_group && *text && strchr(decimal == POINT ? ", '" : ". '", *text) && strspn(text + 1, digits) == 3) {
        memcpy(bare + length, text + 1, 3);
        length += 3;
        text += 4;
    }
    if (*text == (decimal == POINT ? '.' : ',')) {
        bare[length++] = '.';
        text++;
    }
    memcpy(bare + length, text, strlen(text) + 1);
    return !strpbrk(text, ".,") && lv_text_number(bare, value);
}

static bool read_number(parser *p, const char *field, size_t line, double *value) {
    char plain[LONGEST_NUMBER];
    if (!simplify(field, plain))
        return false;
    if (!strpbrk(plain, ".,"))
        return read_with_mark(plain, POINT, value);
    double values[MARK_COUNT];
    const bool by_point = read_with_mark(plain, POINT, &values[POINT]);
    const bool by_comma = read_with_mark(plain, COMMA, &values[COMMA]);
    if (!by_point && !by_comma)
        return false;
    const mark decimal = by_point && (!by_comma || strchr(plain, '.')) ? POINT : COMMA;
    mark_use *use = &p->marks[decimal];
    if (by_point != by_comma) {
        use->is_decimal = true;
    } else if (!use->doubt_line) {
        use->doubt_line = line;
        snprintf(use->doubt, sizeof use->doubt, "%s", field);
    }
    *value = values[decimal];
    return true;
}

// A doubtful mark was read as a decimal one. That stands unless the rest of the table speaks against it.
static bool settle_doubts(const parser *p, lv_error *err) {
    for (mark m = POINT; m < MARK_COUNT; m++) {
        const mark_use *use = &p->marks[m];
        const bool separates_fields = m == COMMA && p->csv.separator == ',';
        if (use->doubt_line && (p->marks[!m].is_decimal || (separates_fields && !use->is_decimal)))
            return LV_FAIL(err, LV_ERROR_CORRUPT,
                           "line %zu: '%s' could have decimals or grouped thousands; "
                           "save the table with one decimal mark and no thousands separator",
                           use->doubt_line, use->doubt);
    }
    return true;
}

static size_t count_used_fields(const lv_csv *csv) {
    size_t count = csv->starts.count;
    while (count && !*lv_csv_field(csv, count - 1))
        count--;
    return count;
}

static bool read_row(parser *p, lv_table *table, lv_error *err) {
    const size_t line = p->csv.line;
    if (!lv_csv_read_row(&p->csv, err))
        return false;
    const size_t used = count_used_fields(&p->csv);
    if (used > p->header_fields)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %zu fields under a header of %zu%s", line, used,
                       p->header_fields, p->csv.separator == ',' ? "; decimal commas need ; between the columns" : "");
    for (size_t column = 0; used && column < p->column_count; column++) {
        const char *field = lv_csv_field(&p->csv, p->field_of[column]);
        double value;
        if (!*field)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %s is empty", line, p->names[column]);
        if (!read_number(p, field, line, &value))
            return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %s is '%.*s', which is not a number", line,
                           p->names[column], SHOWN, field);
        if (!LV_PUSH(table, value))
            return lv_out_of_memory(err);
    }
    return true;
}

bool lv_table_read(const char *path, const char *const *columns, size_t column_count, lv_table *table, lv_error *err) {
    assert(column_count <= LV_TABLE_MAX_COLUMNS);
    lv_bytes text = {0};
    bool ok = lv_file_read_all(path, LV_TABLE_MAX_BYTES, &text, err);
    if (ok) {
        parser p = {.names = columns, .column_count = column_count};
        ok = lv_csv_normalise(&text, err) && find_header(&p, text.items, err);
        while (ok && *p.csv.next)
            ok = read_row(&p, table, err);
        ok = ok && settle_doubts(&p, err);
        if (!ok)
            lv_error_prefix(err, "%s", strcmp(path, "-") == 0 ? "standard input" : path);
        lv_csv_free(&p.csv);
    }
    free(text.items);
    return ok;
}
