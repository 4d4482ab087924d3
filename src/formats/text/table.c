#include "formats/text/table.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/csv.h"
#include "formats/text/encoding.h"
#include "formats/text/number_parse.h"

enum { NAME_SIZE = LV_MAX_QUOTED_LENGTH / 2 };

typedef struct parser {
    lv_csv csv;
    const char *encoding;
    const char *const *columns;
    lv_table_extras *extras;
    char names[LV_TABLE_MAX_COLUMNS][NAME_SIZE]; // as they were found
    size_t kept_fields[LV_TABLE_MAX_KEPT];
    bool may_be_empty[LV_TABLE_MAX_COLUMNS];
    size_t column_count, field_of[LV_TABLE_MAX_COLUMNS], header_fields;
    size_t text_field; // SIZE_MAX for none
    lv_number_parser number_parser;
} parser;

// A heading may add its unit, which is metres or degrees. With any other unit it is a different column.
static bool heading_matches(const char *heading, const char *name, bool is_angle) {
    static const char *const units[2][8] = {{"", " (m)", "(m)", " [m]", "[m]"},
                                            {"", " (deg)", "(deg)", " [deg]", " (degrees)", " (\u00B0)", " [\u00B0]"}};
    for (const char *const *unit = units[is_angle]; *unit; unit++) {
        char spelling[LV_MAX_QUOTED_LENGTH];
        snprintf(spelling, sizeof spelling, "%s%s", name, *unit);
        if (lv_text_equal_nocase(heading, spelling))
            return true;
    }
    return false;
}

// Copies the first of the spellings, and steps past it. False if there are no more.
static bool next_spelling(const char **names, char name[NAME_SIZE]) {
    const int length = (int)strcspn(*names, "|?");
    snprintf(name, NAME_SIZE, "%.*s", length, *names);
    *names += length + ((*names)[length] == '|');
    return length > 0;
}

// Finds the first spelling that the current row has, and returns the number of fields that have it.
static size_t find_column(const parser *p, const char *names, bool is_angle, char name[NAME_SIZE], size_t *found) {
    size_t count = 0;
    while (!count && next_spelling(&names, name)) {
        for (size_t field = 0; field < p->header_fields; field++) {
            if (heading_matches(lv_csv_field(&p->csv, field), name, is_angle)) {
                *found = field;
                count++;
            }
        }
    }
    return count;
}

// Returns true if the current row names every column. Sets `repeated` to a name that occurs twice, or NULL.
static bool match_columns(parser *p, lv_column_pair pair, const char **repeated) {
    *repeated = NULL;
    p->header_fields = p->csv.starts.count;
    for (size_t column = 0; column < p->column_count; column++) {
        const char *names = column == 0 ? pair.first : column == 1 ? pair.second : p->columns[column];
        const size_t count =
            find_column(p, names, column < 2 && pair.are_angles, p->names[column], &p->field_of[column]);
        if (!count)
            return false;
        if (count > 1)
            *repeated = p->names[column];
    }
    return true;
}

static bool match_header(parser *p, const char **repeated) {
    lv_table_extras *extras = p->extras;
    extras->pair = 0;
    bool is_header = match_columns(p, (lv_column_pair){p->columns[0], p->columns[p->column_count > 1]}, repeated);
    while (!is_header && extras->pair < extras->other_pair_count)
        is_header = match_columns(p, extras->other_pairs[extras->pair++], repeated);
    return is_header;
}

static bool append_field(const parser *p, size_t index, lv_bytes *list, lv_error *err) {
    const char *field = lv_csv_field(&p->csv, index);
    return lv_bytes_append(list, field, strlen(field) + 1) || lv_out_of_memory(err);
}

static bool keep_fields(parser *p, size_t line, lv_error *err) {
    for (size_t i = 0; i < p->extras->kept_count; i++) {
        const size_t field = p->extras->keeps_all ? i : p->kept_fields[i];
        if (!lv_encoding_check(lv_csv_field(&p->csv, field), line, p->encoding, err) ||
            !append_field(p, field, &p->extras->kept, err))
            return false;
    }
    return true;
}

// The current row is the header.
static bool find_kept_columns(parser *p, size_t line, lv_error *err) {
    for (const char *names = p->extras->keep; names && *names; names += *names == ',') {
        char name[256];
        names += strspn(names, " ");
        snprintf(name, sizeof name, "%.*s", (int)strcspn(names, ","), names);
        names += strcspn(names, ",");
        lv_suggestion suggestion = {.typed = name};
        size_t field = 0;
        for (; field < p->header_fields && !lv_text_equal_nocase(lv_csv_field(&p->csv, field), name); field++)
            lv_suggestion_consider(&suggestion, lv_csv_field(&p->csv, field));
        if (field == p->header_fields)
            return LV_FAIL(err, LV_ERROR_USAGE, "line %zu: there is no column '%s' to keep; the nearest is '%.40s'",
                           line, name, suggestion.best);
        if (p->extras->kept_count == LV_TABLE_MAX_KEPT)
            return LV_FAIL(err, LV_ERROR_LIMIT, "at most %d columns can be kept", LV_TABLE_MAX_KEPT);
        p->kept_fields[p->extras->kept_count++] = field;
    }
    if (p->extras->keeps_all)
        p->extras->kept_count = p->header_fields;
    return keep_fields(p, line, err);
}

static bool take_header(parser *p, size_t line, const char *repeated, lv_error *err) {
    char name[NAME_SIZE];
    if (p->extras->text_column && find_column(p, p->extras->text_column, false, name, &p->text_field) > 1)
        repeated = name;
    bool ok = !repeated || LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: two columns are named %s", line, repeated);
    for (size_t field = 0; ok && field < p->header_fields; field++)
        ok = append_field(p, field, &p->extras->header, err);
    return ok && find_kept_columns(p, line, err);
}

// Appends the first spelling of a column's name.
static void append_name(char *list, size_t size, const char *before, const char *names) {
    const size_t length = strlen(list);
    snprintf(list + length, size - length, "%s%.*s", before, (int)strcspn(names, "|?"), names);
}

static bool find_header(parser *p, lv_bytes *file, lv_error *err) {
    const char *text = file->items;
    for (size_t line = 1; *text && line <= LV_TABLE_MAX_TITLE_LINES + 1; line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            lv_csv_start(&p->csv, text, line, *separator);
            const char *repeated;
            if (lv_csv_read_row(&p->csv, err) && match_header(p, &repeated))
                return take_header(p, line, repeated, err);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    p->extras->headerless = *file;
    *file = (lv_bytes){0};
    char wanted[LV_TABLE_MAX_COLUMNS * LV_MAX_QUOTED_LENGTH] = "";
    for (size_t column = 0; column < p->column_count; column++)
        append_name(wanted, sizeof wanted, column ? "," : "", p->columns[column]);
    for (size_t i = 0; i < p->extras->other_pair_count; i++) {
        append_name(wanted, sizeof wanted, i ? " or " : "; the first two may be ", p->extras->other_pairs[i].first);
        append_name(wanted, sizeof wanted, ",", p->extras->other_pairs[i].second);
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
    return !used || (keep_fields(p, line, err) &&
                     (p->text_field == SIZE_MAX || append_field(p, p->text_field, &p->extras->texts, err)) &&
                     (LV_PUSH(&p->extras->lines, (uint32_t)line) || lv_out_of_memory(err)));
}

void lv_table_extras_free(lv_table_extras *extras) {
    free(extras->kept.items);
    free(extras->header.items);
    free(extras->texts.items);
    free(extras->lines.items);
    free(extras->headerless.items);
}

bool lv_table_has_column(const lv_table_extras *extras, const char *names) {
    for (char name[NAME_SIZE]; next_spelling(&names, name);)
        for (size_t at = 0; at < extras->header.count; at += strlen(extras->header.items + at) + 1)
            if (heading_matches(extras->header.items + at, name, false))
                return true;
    return false;
}

const char *lv_table_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool lv_table_read(const char *path, const char *encoding, const char *const *columns, size_t column_count,
                   lv_table_extras *extras, lv_table *table, lv_error *err) {
    assert(column_count <= LV_TABLE_MAX_COLUMNS);
    lv_bytes text = {0};
    bool ok = lv_file_read_all(path, LV_TABLE_MAX_BYTES, &text, err);
    if (ok) {
        lv_table_extras none = {0};
        parser p = {.encoding = encoding,
                    .columns = columns,
                    .extras = extras ? extras : &none,
                    .column_count = column_count,
                    .text_field = SIZE_MAX};
        for (size_t i = 0; i < column_count; i++)
            p.may_be_empty[i] = strchr(columns[i], '?') != NULL;
        ok = lv_encoding_normalise(&text, encoding, err) && find_header(&p, &text, err);
        if (!ok && err->code == LV_ERROR_WRONG_KIND)
            lv_text_append(err->message, sizeof err->message, "; a workbook must be saved as CSV");
        while (ok && *p.csv.next)
            ok = read_row(&p, table, err);
        ok = ok && lv_number_parser_finish(&p.number_parser, p.csv.separator == ',', err);
        if (!ok)
            lv_error_prefix(err, "%s", lv_table_name(path));
        lv_csv_free(&p.csv);
        lv_table_extras_free(&none);
    }
    free(text.items);
    return ok;
}
