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
    const char *const *columns;
    lv_table_extras *extras;
    char names[LV_TABLE_MAX_COLUMNS][LV_MAX_QUOTED_LENGTH / 2]; // as they were found
    size_t kept_fields[LV_TABLE_MAX_KEPT];
    bool may_be_empty[LV_TABLE_MAX_COLUMNS];
    size_t column_count, field_of[LV_TABLE_MAX_COLUMNS], header_fields;
    lv_number_parser number_parser;
} parser;

// A heading may add its unit, which is metres or degrees. With any other unit it is a different column. On a match,
// `found` receives the spelling.
static bool heading_matches(const char *heading, const char *names, bool is_angle,
                            char found[LV_MAX_QUOTED_LENGTH / 2]) {
    static const char *const units[2][8] = {{"", " (m)", "(m)", " [m]", "[m]"},
                                            {"", " (deg)", "(deg)", " [deg]", " (degrees)", " (\u00B0)", " [\u00B0]"}};
    for (int length; (length = (int)strcspn(names, "|?")) > 0; names += length + (names[length] == '|')) {
        for (const char *const *unit = units[is_angle]; *unit; unit++) {
            char spelling[LV_MAX_QUOTED_LENGTH];
            snprintf(spelling, sizeof spelling, "%.*s%s", length, names, *unit);
            if (lv_text_equal_nocase(heading, spelling))
                return snprintf(found, LV_MAX_QUOTED_LENGTH / 2, "%.*s", length, names) > 0;
        }
    }
    return false;
}

// Returns true if the current row names every column. Sets `repeated` to a name that occurs twice, or NULL.
static bool match_columns(parser *p, lv_column_pair pair, const char **repeated) {
    *repeated = NULL;
    p->header_fields = p->csv.starts.count;
    for (size_t column = 0; column < p->column_count; column++) {
        const char *names = column == 0 ? pair.first : column == 1 ? pair.second : p->columns[column];
        size_t found = 0;
        for (size_t field = 0; field < p->header_fields; field++) {
            if (heading_matches(lv_csv_field(&p->csv, field), names, column < 2 && pair.are_angles, p->names[column])) {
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

static bool match_header(parser *p, const char **repeated) {
    lv_table_extras *extras = p->extras;
    extras->pair = 0;
    bool is_header = match_columns(p, (lv_column_pair){p->columns[0], p->columns[p->column_count > 1]}, repeated);
    while (!is_header && extras->pair < extras->other_pair_count)
        is_header = match_columns(p, extras->other_pairs[extras->pair++], repeated);
    return is_header;
}

static bool keep_fields(parser *p, size_t line, lv_error *err) {
    for (size_t i = 0; i < p->extras->kept_count; i++) {
        const char *field = lv_csv_field(&p->csv, p->kept_fields[i]);
        if (!lv_encoding_check(field, line, p->encoding, err) ||
            !(lv_bytes_append(&p->extras->kept, field, strlen(field) + 1) || lv_out_of_memory(err)))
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
    return keep_fields(p, line, err);
}

// Appends the first spelling of a column's name.
static void append_name(char *list, size_t size, const char *before, const char *names) {
    const size_t length = strlen(list);
    snprintf(list + length, size - length, "%s%.*s", before, (int)strcspn(names, "|?"), names);
}

static bool find_header(parser *p, const char *text, lv_error *err) {
    for (size_t line = 1; *text && line <= LV_TABLE_MAX_TITLE_LINES + 1; line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            lv_csv_start(&p->csv, text, line, *separator);
            const char *repeated;
            if (lv_csv_read_row(&p->csv, err) && match_header(p, &repeated))
                return repeated ? LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: two columns are named %s", line, repeated)
                                : find_kept_columns(p, line, err);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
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
    return !used || keep_fields(p, line, err);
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
        parser p = {
            .encoding = encoding, .columns = columns, .extras = extras ? extras : &none, .column_count = column_count};
        for (size_t i = 0; i < column_count; i++)
            p.may_be_empty[i] = strchr(columns[i], '?') != NULL;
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
