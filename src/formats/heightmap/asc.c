#include "formats/heightmap/readers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/encoding.h"
#include "formats/text/number_parse.h"

enum { MAX_TOKEN_SIZE = 64, MAX_TITLE_LINES = 100 };

#define DEFAULT_NODATA (-9999.0) // the format's own default

typedef enum key { NCOLS, NROWS, WEST, SOUTH, CELL, CELL_X, CELL_Y, NODATA, KEYS } key;

static const struct {
    const char *name;
    key key;
} NAMES[] = {
    {"ncols", NCOLS},         {"nrows", NROWS},      {"xllcorner", WEST},  {"xllcenter", WEST}, {"xllcentre", WEST},
    {"yllcorner", SOUTH},     {"yllcenter", SOUTH},  {"yllcentre", SOUTH}, {"cellsize", CELL},  {"dx", CELL_X},
    {"xdim", CELL_X},         {"xcellsize", CELL_X}, {"dy", CELL_Y},       {"ydim", CELL_Y},    {"ycellsize", CELL_Y},
    {"nodata_value", NODATA}, {"nodata", NODATA},
};

typedef struct scanner {
    const char *next;
    size_t line; // of the current token
    bool commas_separate;
    char token[MAX_TOKEN_SIZE];
} scanner;

// Returns the length in bytes of the separator at `c`, or 0. A comma with no digit after it is never a decimal comma.
static size_t separator_at(const scanner *s, const char *c) {
    if (*c == ',')
        return s->commas_separate || c[1] < '0' || c[1] > '9';
    if (*c == '\xC2' && c[1] == '\xA0') // a no-break space
        return 2;
    return *c == ' ' || *c == '\t' || *c == '\n' || *c == ';' || *c == '|' || *c == '=' || *c == ':';
}

// Returns false at the end of the text. Quotes group a token, and # starts a comment.
static bool next_token(scanner *s) {
    const char *c = s->next;
    for (size_t skip = 1; skip; c += skip) {
        s->line += *c == '\n';
        skip = *c == '#' ? strcspn(c, "\n") : *c == '"' && c[1] == '"' ? 2 : separator_at(s, c);
    }
    const bool is_quoted = *c == '"';
    size_t length = 0;
    for (c += is_quoted; *c && (is_quoted ? *c != '"' && *c != '\n' : !separator_at(s, c)); c++)
        if (length + 1 < sizeof s->token)
            s->token[length++] = *c;
    s->token[length] = '\0';
    s->next = c + (is_quoted && *c == '"');
    return length || is_quoted;
}

static key find_key(const char *token) {
    for (size_t i = 0; i < LV_COUNT(NAMES); i++)
        if (lv_text_equal_loosely(token, NAMES[i].name))
            return NAMES[i].key;
    return KEYS;
}

bool lv_asc_has_signature(const lv_file *file) {
    char start[LV_PEEK_SIZE];
    lv_encoding_peek(file, start);
    scanner s = {.next = start, .commas_separate = true};
    return next_token(&s) && find_key(s.token) <= SOUTH;
}

// Moves the scanner to the header, past any title lines.
static bool find_header(scanner *s, lv_error *err) {
    for (s->line = 1; *s->next && s->line <= MAX_TITLE_LINES; s->line++) {
        scanner lookahead = {.next = s->next, .commas_separate = true};
        if (next_token(&lookahead) && find_key(lookahead.token) != KEYS) {
            s->commas_separate = *lookahead.next == ',';
            return true;
        }
        s->next += strcspn(s->next, "\n");
        s->next += *s->next == '\n';
    }
    return LV_FAIL(err, LV_ERROR_WRONG_KIND, "not an ESRI ASCII grid, which begins with the lines ncols and nrows");
}

typedef struct parser {
    scanner in;
    const char *encoding;
    lv_number_parser number_parser;
    bool has[KEYS];
    double header[KEYS];
    bool is_centred; // the header gives the centre of the south-west pixel, not its corner
} parser;

static bool read_value(parser *p, double *value) {
    static const char *const nodata_words[] = {"nan", "-nan", "na", "null", "*", "inf", "-inf"};
    if (lv_number_parser_read(&p->number_parser, p->in.token, p->in.line, value))
        return true;
    *value = NAN;
    for (size_t i = 0; i < LV_COUNT(nodata_words); i++)
        if (lv_text_equal_nocase(p->in.token, nodata_words[i]))
            return true;
    return false;
}

static bool read_header(parser *p, lv_error *err) {
    scanner before = p->in;
    for (; next_token(&p->in) && find_key(p->in.token) != KEYS; before = p->in) {
        const scanner name = p->in;
        const key k = find_key(name.token);
        if (p->has[k])
            return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %s is given twice", name.line, name.token);
        if (!next_token(&p->in) || p->in.line != name.line)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %s has no value", name.line, name.token);
        const double *v = &p->header[k];
        const bool is_count = k == NCOLS || k == NROWS, is_size = k >= CELL && k <= CELL_Y;
        if (!read_value(p, &p->header[k]) || (k != NODATA && isnan(*v)) || ((is_count || is_size) && *v <= 0) ||
            (is_count && (*v != floor(*v) || *v > INT32_MAX)))
            return lv_encoding_check(p->in.token, name.line, p->encoding, err) &&
                   LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: %s is '%s', which is not a %s", name.line, name.token,
                           p->in.token,
                           is_count  ? "count"
                           : is_size ? "size"
                                     : "number");
        p->has[k] = true;
        p->is_centred |= k == WEST && !lv_text_equal_nocase(name.token, "xllcorner");
    }
    const bool ok =
        (p->has[NCOLS] && p->has[NROWS]) || (lv_encoding_check(p->in.token, p->in.line, p->encoding, err) &&
                                             LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: the header ends without %s",
                                                     before.line + 1, p->has[NCOLS] ? "nrows" : "ncols"));
    p->in = before;
    return ok;
}

// Detects comma-separated rows under a space-separated header. A row such as 1.5,2.5,3.5 shows that its commas are not
// decimal commas, and so does a line with only 1,2 on it.
static bool rows_use_commas(const parser *p) {
    scanner lookahead = p->in;
    if (!next_token(&lookahead))
        return false;
    double value;
    const size_t line = lookahead.line;
    const bool has_comma = strchr(lookahead.token, ','),
               is_number = lv_number_parser_read(&(lv_number_parser){0}, lookahead.token, 1, &value);
    return has_comma && (!is_number || !next_token(&lookahead) || lookahead.line != line);
}

// The format lets a row span any number of lines, so only the total count can be wrong. But nearly every file has one
// row per line, and then the error should name the first line with another count.
typedef struct line_stats {
    size_t values, lines;
    size_t line, on_line; // the current line, and its values so far
    size_t first_count, bad_line, bad_count;
} line_stats;

static void end_line(line_stats *stats, size_t cols) {
    if (!stats->on_line)
        return;
    stats->first_count = stats->lines++ ? stats->first_count : stats->on_line;
    if (stats->on_line != cols && !stats->bad_line) {
        stats->bad_line = stats->line;
        stats->bad_count = stats->on_line;
    }
    stats->on_line = 0;
}

static bool check_counts(const line_stats *stats, size_t cols, size_t rows, lv_error *err) {
    const bool is_transposed = cols != rows && stats->lines == cols && stats->first_count == rows;
    const bool has_line_per_row = stats->lines == rows || stats->first_count == cols;
    if (stats->bad_line && (is_transposed || (has_line_per_row && stats->values != cols * rows)))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: has %zu values, but ncols is %zu%s", stats->bad_line,
                       stats->bad_count, cols, is_transposed ? "; ncols and nrows seem to be swapped" : "");
    return stats->values == cols * rows ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: the file ends after %zu values, but %zu x %zu are %zu",
                   stats->line, stats->values, cols, rows, cols * rows);
}

static bool read_values(parser *p, lv_raster *raster, lv_error *err) {
    if (!lv_raster_new(raster, (int64_t)p->header[NCOLS], (int64_t)p->header[NROWS], 1, LV_SAMPLE_F64, err))
        return false;
    p->in.commas_separate |= rows_use_commas(p);
    line_stats stats = {.line = p->in.line};
    for (; next_token(&p->in); stats.values++, stats.on_line++) {
        if (p->in.line != stats.line)
            end_line(&stats, (size_t)raster->cols);
        stats.line = p->in.line;
        double value;
        if (!read_value(p, &value))
            return lv_encoding_check(p->in.token, stats.line, p->encoding, err) &&
                   LV_FAIL(err, LV_ERROR_CORRUPT, "line %zu: '%.*s' is not a number%s", stats.line,
                           LV_MAX_QUOTED_LENGTH, p->in.token, stats.values ? "" : ", nor a key of the header");
        if (stats.values < lv_raster_area(raster))
            ((double *)raster->samples)[stats.values] = value;
    }
    end_line(&stats, (size_t)raster->cols);
    return check_counts(&stats, (size_t)raster->cols, (size_t)raster->rows, err) &&
           lv_number_parser_finish(&p->number_parser, p->in.commas_separate, err);
}

static void apply_header(const parser *p, lv_load_context *load) {
    const double *h = p->header;
    load->holds_metres = true;
    load->nodata = p->has[NODATA] ? h[NODATA] : DEFAULT_NODATA;
    load->cell = (lv_vec2){p->has[CELL_X] ? h[CELL_X] : h[CELL], p->has[CELL_Y] ? h[CELL_Y] : h[CELL]};
    const double half = p->is_centred ? 0 : 0.5;
    const lv_vec2 first_sample = {h[WEST] + half * load->cell.x, h[SOUTH] + (h[NROWS] - 1 + half) * load->cell.y};
    load->geotransform = lv_geotransform_north_up(first_sample, load->cell);
    lv_version1_note_grid(load);
}

bool lv_asc_read(const lv_file *file, lv_load_context *load, lv_error *err) {
    lv_bytes text = {0};
    bool ok = lv_encoding_load(file, LV_RASTER_MAX_FILE, load->options.text_encoding, &text, err);
    parser p = {.in.next = text.items, .encoding = load->options.text_encoding};
    ok = ok && find_header(&p.in, err) && read_header(&p, err);
    if (ok && load->mode == LV_READ_HEADER && lv_raster_can_hold((int64_t)p.header[NCOLS], (int64_t)p.header[NROWS]))
        load->raster = (lv_raster){(int)p.header[NCOLS], (int)p.header[NROWS], 1, LV_SAMPLE_F64, 1};
    else
        ok = ok && read_values(&p, &load->raster, err);
    if (ok)
        apply_header(&p, load);
    free(text.items);
    return ok;
}
