#include "cli/positions.h"

#include <string.h>

#include "core/text.h"
#include "formats/text/csv.h"
#include "formats/text/number_parse.h"
#include "tools/compare/compare.h"

lv_position_options lv_cli_position_options(lv_cli_context *cli) {
    return (lv_position_options){.encoding = cli->args.values[LV_OPT_TEXT_ENCODING],
                                 .crs = cli->args.values[LV_OPT_POINTS_CRS],
                                 .keep = cli->args.values[LV_OPT_KEEP],
                                 .log = cli->log,
                                 .inputs = &cli->inputs};
}

bool lv_cli_read_comparison(lv_cli_context *cli, lv_position_options *options, double *tolerance, lv_error *err) {
    static const char *const names[LV_AXES_COUNT] = {"z-up", "gltf", "unity"};
    const char *axes = cli->args.values[LV_OPT_AXES];
    *options = lv_cli_position_options(cli);
    *tolerance = LV_DEFAULT_TOLERANCE;
    while (axes && options->axes < LV_AXES_COUNT && !lv_text_equal_nocase(axes, names[options->axes]))
        options->axes++;
    return (options->axes < LV_AXES_COUNT ||
            lv_args_reject(&cli->args, LV_OPT_AXES, "which is z-up, gltf or unity", err)) &&
           lv_args_real(&cli->args, LV_OPT_TOLERANCE, 0, LV_MAX_HEIGHT, tolerance, err);
}

bool lv_cli_read_positions(lv_cli_context *cli, const char *typed_path, const char *const *columns, size_t column_count,
                           lv_positions *positions, lv_error *err) {
    const lv_position_options options = lv_cli_position_options(cli);
    return lv_positions_read(cli->world, typed_path, columns, column_count, &options, positions, err);
}

static bool has_column(const char *header, const char *name) {
    for (char column[32]; *header; header += *header == ',') {
        snprintf(column, sizeof column, "%.*s", (int)strcspn(header, ","), header);
        if (lv_text_equal_nocase(column, name))
            return true;
        header += strlen(column);
    }
    return false;
}

// Numbers are printed as they were written, so a minus sign is not taken for the start of a formula. `header` is NULL
// unless the fields are headings.
static void print_kept(lv_positions *positions, const char *header, FILE *out) {
    for (size_t i = 0; i < positions->extras.kept_count; i++) {
        const char *field = positions->next_kept;
        fputs(positions->extras.keeps_all ? "" : ",", out);
        fputs(header && has_column(header, field) ? "input_" : "", out);
        if (!field[strspn(field, "0123456789+-.,eE")] &&
            lv_number_parser_read(&(lv_number_parser){0}, field, 0, &(double){0}))
            fprintf(out, strchr(field, ',') ? "\"%s\"" : "%s", field);
        else
            lv_csv_write_text(out, field);
        fputs(positions->extras.keeps_all ? "," : "", out);
        positions->next_kept += strlen(field) + 1;
    }
}

void lv_positions_print_header(lv_positions *positions, const char *header, FILE *out) {
    positions->next_kept = positions->extras.kept.items;
    if (positions->extras.keeps_all)
        print_kept(positions, header, out);
    fputs(header, out);
    if (!positions->extras.keeps_all)
        print_kept(positions, header, out);
    fputc('\n', out);
}

void lv_positions_begin_row(lv_positions *positions, FILE *out) {
    if (positions->extras.keeps_all)
        print_kept(positions, NULL, out);
}

void lv_positions_end_row(lv_positions *positions, FILE *out) {
    if (!positions->extras.keeps_all)
        print_kept(positions, NULL, out);
    fputc('\n', out);
}
