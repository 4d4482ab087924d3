// `landview height`: terrain height and normal queries.
#include <stdlib.h>

#include "cli/positions.h"
#include "core/text.h"
#include "formats/text/csv.h"
#include "layers/dat/location.h"
#include "terrain/pager.h"
#include "world/placement.h"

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
        return LV_FAIL(
            err, LV_ERROR_USAGE,
            "height takes X Y in metres, and not a /loc line, map coordinates or degrees; `landview locate WORLD "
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

static bool is_on_filled_ground(const lv_world *world, lv_vec3 point) {
    const lv_heightmap *map = lv_heightmap_of_heightfield(&lv_world_terrain(world)->heightfield);
    return map && (map->voids || map->pages) &&
           lv_heightmap_is_filled(map, lv_vec3_xy(lv_world_to_terrain(world, point)));
}

// A terrain that is read on demand is visited page by page, whatever the order of the points.
static void query_all(const lv_cli_context *cli, const lv_vec2 *points, size_t count, lv_ground *grounds,
                      size_t *off_map, size_t *filled) {
    size_t *order = lv_page_order(&lv_world_terrain(cli->world)->heightfield, points, count);
    for (size_t n = 0; n < count; n++) {
        const size_t i = order ? order[n] : n;
        if (lv_world_ground(cli->world, points[i], &grounds[i])) {
            *filled += is_on_filled_ground(cli->world, (lv_vec3){points[i].x, points[i].y, grounds[i].z});
        } else {
            grounds[i] = (lv_ground){NAN, {NAN, NAN, NAN}};
            *off_map += lv_cli_is_off_map(cli, points[i]);
        }
    }
    free(order);
}

static void print_rows(const lv_cli_context *cli, lv_positions *positions, const lv_ground *grounds) {
    const double *xy = positions->table.items;
    lv_positions_print_header(positions, "x,y,z,nx,ny,nz", cli->out);
    for (size_t i = 0; i < positions->table.count / 2 && !ferror(cli->out); i++) {
        const lv_vec3 normal = grounds[i].normal;
        lv_csv_write_numbers(cli->out, (double[]){xy[2 * i], xy[2 * i + 1], grounds[i].z, normal.x, normal.y, normal.z},
                             6, 0);
        lv_positions_end_row(positions, cli->out);
    }
}

static bool answer(const lv_cli_context *cli, lv_positions *positions, lv_error *err) {
    const lv_table *points = &positions->table;
    size_t off_map = 0, filled = 0;
    lv_ground *grounds = calloc(points->count / 2 + 1, sizeof *grounds);
    if (!grounds)
        return lv_out_of_memory(err);
    query_all(cli, (const lv_vec2 *)points->items, points->count / 2, grounds, &off_map, &filled);
    const bool ok = lv_world_check_reads(cli->world, err);
    if (ok)
        print_rows(cli, positions, grounds);
    free(grounds);
    if (!ok)
        return false;
    lv_cli_warn_off_map(cli, off_map, points->count / 2, "points are");
    if (filled)
        lv_warn(cli->log, "%zu of %zu points are on ground that had no data, and was filled in from around it", filled,
                points->count / 2);
    return true;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const char *path = cli->args.values[LV_OPT_POINTS];
    if (path && cli->args.operand_count > 1)
        return LV_FAIL(err, LV_ERROR_USAGE, "give either X Y or --points, not both");
    if (!path && (cli->args.values[LV_OPT_POINTS_CRS] || cli->args.values[LV_OPT_KEEP]))
        return LV_FAIL(err, LV_ERROR_USAGE, "--points-crs and --keep need a table: --points FILE");
    // The whole table is read first, so that an error in it produces no partial output.
    lv_positions points = {0};
    bool ok = path ? lv_cli_open_world(cli, 0, err) &&
                         lv_cli_read_positions(cli, path, (const char *[]){"x", "y"}, 2, &points, err)
                   : read_point(&cli->args, &points.table, err) && lv_cli_open_world(cli, 2, err);
    if (ok && !path)
        lv_positions_check_metres(cli->world, &points.table, 2, cli->log);
    ok = ok && answer(cli, &points, err);
    lv_positions_free(&points);
    return ok;
}

const lv_command lv_command_height = {
    .name = "height",
    .operands = "[WORLD] X Y | --points FILE",
    .summary = "query the terrain height and normal",
    .details = "Prints CSV with the columns x,y,z,nx,ny,nz: the terrain height (elevation) and surface normal at "
               "each point. They come from the same triangles that are drawn, at full resolution and without the "
               "nudge. Off the map and inside a cutout (a hole or cellar), z and the normal are empty.\n\n"
               "On real land a table may have lon,lat or easting,northing in place of x,y. The x and y of the output "
               "are always the world's metres. In a dat world, a cell column makes x,y local to its landblock.",
    .examples = {{"Query one point", "demo 900 900"},
                 {"Sample a DEM at every point of a table", "survey.tif --points points.csv > heights.csv"}},
    .max_operands = LV_MAX_OPERANDS, // so that an unquoted /loc line reaches ends_in_location
    .options = {LV_WORLD_OPTIONS, LV_OPTION(POINTS), LV_OPTION(POINTS_CRS), LV_OPTION(KEEP)},
    .run = run,
};
