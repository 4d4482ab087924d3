#include "formats/text/table.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/csv.h"
#include "formats/text/encoding.h"
#include "formats/text/number_parse.h"

typedef struct parser {
    lv_csv csv;
    const char *encoding;
    char names[LV_TABLE_MAX_COLUMNS][LV_MAX_QUOTED_LENGTH / 2];
    bool may_be_empty[LV_TABLE_MAX_COLUMNS];
    size_t column_count, field_of[LV_TABLE_MAX_COLUMNS], header_fields;
    lv_number_parser number_parser;
} parser;

// A heading may add the unit "m". With any other unit it is a different column.
static bool heading_matches(const char *heading, const char *name) {
    static const char *const units[] = {"", " (m)", "(m)", " [m]", "[m]"};
    for (size_t i = 0; i < LV_COUNT(units); i++) {
        char spelling[LV_MAX_QUOTED_LENGTH];
        snprintf(spelling, sizeof spelling, "%s%s", name, units[i]);
        if (lv_text_equal_nocase(heading, spelling))
            return true;
    }
    return false;
}

// Returns true if the current row names every column. Sets `repeated` to a name that occurs twice, or NULL.
static bool match_header(parser *p, const char **repeated) {
    *repeated = NULL;
    p->header_fields = p->csv.starts.count;
    for (size_t column = 0; column < p->column_count; column++) {
        size_t found = 0;
        for (size_t field = 0; field < p->header_fields; field++) {
            if (heading_matches(lv_csv_field(&p->csv, field), p->names[column])) {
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
    for (size_t line = 1; *text && line <= LV_TABLE_MAX_TITLE_LINES + 1; line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            lv_csv_start(&p->csv, text, line, *separator);
            const char *repeated;
            if (lv_csv_read_row(&p->csv, err) && match_header(p, &repeated))
                return !repeated ||
                       LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: two columns are named %s", line, repeated);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    char wanted[LV_TABLE_MAX_COLUMNS * LV_MAX_QUOTED_LENGTH] = "";
    for (size_t column = 0; column < p->column_count; column++) {
        lv_text_append(wanted, sizeof wanted, column ? "," : "");
        lv_text_append(wanted, sizeof wanted, p->names[column]);
    }
    return LV_FAIL(err, LV_ERROR_CORRUPT, "no header: the table must begin with a line that names the columns %s",
                   wanted);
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
        double value = NAN;
        if (!*field && !p->may_be_empty[column])
            return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %s is empty", line, p->names[column]);
        if (*field && !lv_number_parser_read(&p->number_parser, field, line, &value))
            return lv_encoding_check(field, line, p->encoding, err) &&
                   LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %s is '%.*s', which is not a number", line,
                           p->names[column], LV_MAX_QUOTED_LENGTH, field);
        if (!LV_PUSH(table, value))
            return lv_out_of_memory(err);
    }
    return true;
}

const char *lv_table_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool lv_table_read(const char *path, const char *encoding, const char *const *columns, size_t column_count,
                   lv_table *table, lv_error *err) {
    assert(column_count <= LV_TABLE_MAX_COLUMNS);
    lv_bytes text = {0};
    bool ok = lv_file_read_all(path, LV_TABLE_MAX_BYTES, &text, err);
    if (ok) {
        parser p = {.encoding = encoding, .column_count = column_count};
        for (size_t i = 0; i < column_count; i++) {
            snprintf(p.names[i], sizeof p.names[i], "%.*s", (int)strcspn(columns[i], "?"), columns[i]);
            p.may_be_empty[i] = strchr(columns[i], '?') != NULL;
        }
        ok = lv_encoding_normalise(&text, encoding, err) && find_header(&p, text.items, err);
        if (!ok && err->code == LV_ERROR_WRONG_KIND)
            lv_text_append(err->message, sizeof err->message, "; a workbook must be saved as CSV");
        while (ok && *p.csv.next)
            ok = read_row(&p, table, err);
        ok = ok && lv_number_parser_finish(&p.number_parser, p.csv.separator == ',', err);
        if (!ok)
            lv_error_prefix(err, "%s", lv_table_name(path));
        lv_csv_free(&p.csv);
    }
    free(text.items);
    return ok;
}
