// `landview height`: terrain height and normal queries.
#include <stdlib.h>

#include "cli/command.h"
#include "core/text.h"
#include "formats/text/csv.h"
#include "layers/dat/location.h"

// Returns true if the trailing operands form a /loc line or map coordinates, which deserve a specific error.
static bool ends_in_location(const lv_args *args) {
    for (int first = 0; first < args->operand_count; first++) {
        char text[LV_MESSAGE_SIZE] = "";
        for (int i = first; i < args->operand_count; i++) {
            lv_text_append(text, sizeof text, args->operands[i]);
            lv_text_append(text, sizeof text, " ");
        }
        lv_location location;
        lv_error ignored;
        if (LV_DAT_NOTATION.parse(text, &location, &ignored) &&
            (location.form == LV_LOC_LINE || location.form == LV_MAP_COORDINATES))
            return true;
    }
    return false;
}

static bool read_point(const lv_args *args, lv_table *points, lv_error *err) {
    if (ends_in_location(args))
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "height takes X Y in metres, and not a /loc line or map coordinates; `landview locate WORLD "
                       "\"PLACE\"` turns those into metres");
    if (args->operand_count > 3)
        return LV_FAIL(err, LV_ERROR_USAGE, "too many arguments; usage: landview height [WORLD] X Y");
    if (args->operand_count < 2)
        return LV_FAIL(err, LV_ERROR_USAGE, "height needs a point, as X Y, or a table of them, as --points FILE");
    for (int axis = 0; axis < 2; axis++) {
        const char *word = args->operands[args->operand_count - 2 + axis];
        double value;
        if (!lv_text_number(word, &value))
            return LV_FAIL(err, LV_ERROR_USAGE, "%c is '%s', which is not a number; usage: landview height [WORLD] X Y",
                           "XY"[axis], word);
        if (!LV_PUSH(points, value))
            return lv_out_of_memory(err);
    }
    return true;
}

static void print_rows(const lv_cli_context *cli, const lv_table *points) {
    fputs("x,y,z,nx,ny,nz\n", cli->out);
    size_t off_map = 0;
    for (size_t i = 0; i < points->count && !ferror(cli->out); i += 2) {
        const lv_vec2 p = {points->items[i], points->items[i + 1]};
        lv_ground ground;
        if (!lv_world_ground(cli->world, p, &ground)) {
            ground = (lv_ground){NAN, {NAN, NAN, NAN}};
            off_map += lv_cli_is_off_map(cli, p);
        }
        lv_csv_write_numbers(
            cli->out, (double[]){p.x, p.y, ground.z, ground.normal.x, ground.normal.y, ground.normal.z}, 6, '\n');
    }
    lv_cli_warn_off_map(cli, off_map, points->count / 2, "points are");
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const char *path = cli->args.values[LV_OPT_POINTS];
    if (path && cli->args.operand_count > 1)
        return LV_FAIL(err, LV_ERROR_USAGE, "give either X Y or --points, not both");
    // The whole table is read first, so that an error in it produces no partial output.
    lv_table points = {0};
    const bool ok = path ? lv_cli_open_world(cli, 0, err) &&
                               lv_cli_read_table(cli, path, (const char *[]){"x", "y"}, 2, &points, err)
                         : read_point(&cli->args, &points, err) && lv_cli_open_world(cli, 2, err);
    if (ok)
        print_rows(cli, &points);
    free(points.items);
    return ok;
}

const lv_command lv_command_height = {
    .name = "height",
    .operands = "[WORLD] X Y | --points FILE",
    .summary = "query the terrain height and normal",
    .details = "Prints CSV with the columns x,y,z,nx,ny,nz: the terrain height (elevation) and surface normal at "
               "each point. They come from the same triangles that are drawn, at full resolution and without the "
               "nudge. Off the map and inside a cutout (a hole or cellar), z and the normal are empty.",
    .examples = {{"Query one point", "demo 900 900"},
                 {"Sample a DEM at every point of a table", "survey.tif --points points.csv > heights.csv"}},
    .max_operands = LV_MAX_OPERANDS, // so that an unquoted /loc line reaches ends_in_location
    .options = LV_WORLD_OPTIONS | LV_OPTION(POINTS),
    .run = run,
};
