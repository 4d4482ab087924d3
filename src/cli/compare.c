// `landview compare`: checks another program's heights with tools/compare.
#include "tools/compare/compare.h"

#include "cli/positions.h"
#include "core/text.h"
#include "formats/image/save.h"
#include "formats/text/csv.h"
#include "layers/dat/dat_world.h"

#define COLUMNS "ground_z,difference,diagonal,other_z,triangle"
#define DAT_COLUMNS "height_bytes,room"

static void print_dat_fields(const lv_world *world, const lv_checked_height *row, FILE *out) {
    lv_dat_cell_corners corners;
    fputc(',', out);
    if (row->has_cell && lv_dat_cell_corners_at(world, row->cell.gx, row->cell.gy, &corners))
        fprintf(out, "%u %u %u %u", corners.heights[LV_SW], corners.heights[LV_SE], corners.heights[LV_NE],
                corners.heights[LV_NW]);
    fputc(',', out);
    if (row->room)
        fprintf(out, "0x%08X", row->room);
}

static void print_table(const lv_cli_context *cli, lv_height_check *check) {
    const bool is_dat = lv_dat_database_of(cli->world) != NULL;
    FILE *out = cli->out;
    lv_positions_print_header(&check->positions, is_dat ? COLUMNS "," DAT_COLUMNS : COLUMNS, out);
    for (const lv_checked_height *row = check->rows; row < check->rows + check->count && !ferror(out); row++) {
        const lv_diagonal diagonal = lv_pick_diagonal(lv_world_grid(cli->world)->diagonals, row->cell.gx, row->cell.gy);
        lv_positions_begin_row(&check->positions, out);
        lv_csv_write_numbers(out, (double[]){row->ground, lv_height_error(row)}, 2, ',');
        fputs(!row->has_cell ? "," : diagonal == LV_SW_TO_NE ? "sw-ne," : "se-nw,", out);
        lv_csv_write_numbers(out, &row->other, 1, ',');
        if (row->has_cell)
            fputc('0' + lv_pick_triangle(diagonal, row->cell.s, row->cell.t), out);
        if (is_dat)
            print_dat_fields(cli->world, row, out);
        lv_positions_end_row(&check->positions, out);
    }
}

static double to_micrometre(double metres) {
    return round(metres * 1e6) / 1e6 + 0.0;
}

static json_t *as_json(const lv_height_check *check) {
    return json_pack("{s:I, s:I, s:f, s:s, s:f, s:I, s:I, s:f, s:s}", "points", (json_int_t)check->count, "beyond",
                     (json_int_t)check->beyond, "worst", to_micrometre(fabs(lv_height_error(check->worst))), "cause",
                     lv_height_check_cause(check), "offset", check->unexplained ? 0 : to_micrometre(check->offset),
                     "worst_line", (json_int_t)check->worst->line, "not_compared", (json_int_t)check->not_compared,
                     "tolerance", check->tolerance, "verdict", lv_height_check_verdict(check).text);
}

static void warn_of_skipped_rows(const lv_cli_context *cli, const lv_height_check *check) {
    const lv_checked_height *first = check->rows;
    while (check->not_compared && !isnan(lv_height_error(first)))
        first++;
    if (check->not_compared)
        lv_warn(cli->log, "%zu of %zu rows are not compared; the first, on line %u, %s", check->not_compared,
                check->count, first->line,
                isnan(first->point.z) ? "has no z"
                : first->room         ? "is not over a floor of the room that it names"
                                      : "has no ground under it");
}

static bool save_plot(lv_cli_context *cli, const lv_height_check *check, int width, int height, lv_error *err) {
    lv_image image = {0};
    const bool ok = lv_cli_check_output(cli, LV_OPT_OUTPUT, err) &&
                    lv_height_check_plot(cli->world, check, width, height, cli->log, &image, err) &&
                    lv_save_png(cli->args.values[LV_OPT_OUTPUT], &image, err);
    lv_image_free(&image);
    return ok;
}

// The verdict goes where messages do, so that the output is only the table.
static bool report(lv_cli_context *cli, lv_height_check *check, lv_error *err) {
    cli->found_faults = check->beyond > 0;
    warn_of_skipped_rows(cli, check);
    if (cli->args.values[LV_OPT_JSON])
        return lv_cli_print_json(cli->out, as_json(check), err);
    print_table(cli, check);
    fflush(cli->out);
    lv_progress_print(&cli->progress, lv_height_check_verdict(check).text);
    return true;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const lv_args *args = &cli->args;
    if (!args->values[LV_OPT_POINTS])
        return LV_FAIL(err, LV_ERROR_USAGE, "compare needs the other program's heights: --points FILE");
    int width = 0, height = 0;
    double tolerance;
    lv_position_options options;
    if (!lv_cli_read_size(args, &width, &height, err) || !lv_cli_read_comparison(cli, &options, &tolerance, err) ||
        !lv_cli_open_world(cli, 0, err))
        return false;
    lv_height_check check;
    lv_progress_begin(&cli->progress, "comparing");
    bool ok = lv_height_check_run(cli->world, args->values[LV_OPT_POINTS], options, tolerance, &check, err) &&
              (!args->values[LV_OPT_OUTPUT] || save_plot(cli, &check, width, height, err));
    lv_progress_end(&cli->progress);
    ok = ok && report(cli, &check, err);
    lv_height_check_free(&check);
    return ok;
}

const lv_command lv_command_compare = {
    .name = "compare",
    .operands = "[WORLD] --points FILE",
    .summary = "check another program's heights, and say why they differ",
    .details =
        "Compares each z of a table with the ground there, or in a room with the floor. It prints the table with "
        "these columns added:\n"
        "  " COLUMNS "\n\n"
        "difference is z less ground_z, and other_z is the height if the cell had its other diagonal. A dat world "
        "adds " DAT_COLUMNS ".\n\n"
        "The verdict goes to standard error. It names the simplest mistake that explains every row: a constant, "
        "bilinear blending, the nearest sample, other diagonals, a shift of half a cell, or reversed rows. "
        "The exit status is 1 if any row is beyond the tolerance.",
    .examples = {{"Check a game client's log of /loc lines, and map the errors",
                  "dats/ --points client.log -o errors.png"},
                 {"Check the rays that Godot cast at a heightmap",
                  "hills.png --cell-size 4 --points rays.csv --axes gltf --json"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(POINTS), LV_OPTION(POINTS_CRS), LV_OPTION(AXES), LV_OPTION(TOLERANCE),
                LV_OPTION(JSON), LV_OPTION(OUTPUT), LV_OPTION(SIZE)},
    .overrides =
        {{LV_OPT_POINTS, NULL,
          "CSV table with x, y and z, or any other form of position; in a dat world also cell,x,y,z or a log of /loc "
          "lines; - is standard input"},
         {LV_OPT_OUTPUT, "FILE.png", "also plot the errors on a map"},
         {LV_OPT_SIZE, NULL, "size of that map in pixels (default: 1600 on the longer side)"},
         {LV_OPT_JSON, NULL, "print the verdict as JSON instead of the table"}},
    .run = run,
};
