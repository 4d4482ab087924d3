// `landview ray`: casts the rays of a table, and prints the first hit of each.
#include <stdlib.h>

#include "cli/positions.h"
#include "formats/text/csv.h"
#include "physics/raycast.h"

enum { COLUMNS = 6 };

static bool check_rays(const char *path, const lv_table *rays, lv_error *err) {
    for (size_t i = 0; i < rays->count; i += COLUMNS) {
        const double *row = &rays->items[i];
        if (row[3] == 0 && row[4] == 0 && row[5] == 0)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: ray %zu, from %.10g,%.10g,%.10g: dx, dy and dz are all zero",
                           path, i / COLUMNS + 1, row[0], row[1], row[2]);
        if (lv_vec3_max_component((lv_vec3){row[0], row[1], row[2]}) > LV_MAX_COORDINATE)
            return LV_FAIL(err, LV_ERROR_LIMIT, "%s: ray %zu: ox, oy and oz must be within 1e10 of zero", path,
                           i / COLUMNS + 1);
    }
    return true;
}

static bool print_hits(const lv_cli_context *cli, lv_positions *positions, lv_kinds kinds, lv_error *err) {
    const lv_table *rays = &positions->table;
    lv_collision_world collision = lv_collision_world_make(cli->world, (lv_budget){0});
    bool ok = true;
    size_t off_map = 0;
    lv_positions_print_header(positions, "kind,distance,x,y,z", cli->out);
    for (size_t i = 0; ok && i < rays->count && !ferror(cli->out); i += COLUMNS) {
        const double *row = &rays->items[i];
        const lv_hit hit = isnan(row[0]) ? (lv_hit){LV_KIND_SKY}
                                         : lv_raycast(&collision, (lv_vec3){row[0], row[1], row[2]},
                                                      (lv_vec3){row[3], row[4], row[5]}, kinds);
        ok = lv_collision_world_check(&collision, err) && lv_world_check_reads(cli->world, err);
        if (ok && hit.kind == LV_KIND_SKY) {
            fputs("none,,,,", cli->out);
            off_map += lv_cli_is_off_map(cli, (lv_vec2){row[0], row[1]});
        } else if (ok) {
            fprintf(cli->out, "%s,", lv_kind_name(hit.kind));
            lv_csv_write_numbers(cli->out, (double[]){hit.distance, hit.point.x, hit.point.y, hit.point.z}, 4, 0);
        }
        if (ok)
            lv_positions_end_row(positions, cli->out);
    }
    lv_cli_warn_off_map(cli, off_map, rays->count / COLUMNS, "rays hit nothing and start");
    lv_collision_world_free(&collision);
    return ok;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const char *path = cli->args.values[LV_OPT_RAYS];
    if (!path)
        return LV_FAIL(err, LV_ERROR_USAGE, "ray needs a table with columns ox,oy,oz,dx,dy,dz: --rays FILE");
    lv_kinds kinds;
    lv_positions rays = {0};
    const bool ok =
        lv_cli_read_kinds(cli, &kinds, err) && lv_cli_open_world(cli, 0, err) &&
        lv_cli_read_positions(cli, path, (const char *[]){"ox", "oy", "oz", "dx", "dy", "dz"}, COLUMNS, &rays, err) &&
        check_rays(lv_table_name(path), &rays.table, err) && print_hits(cli, &rays, kinds, err);
    lv_positions_free(&rays);
    return ok;
}

const lv_command lv_command_ray = {
    .name = "ray",
    .operands = "[WORLD] --rays FILE",
    .summary = "cast rays, and print the first hit of each",
    .details = "Prints CSV with the columns kind,distance,x,y,z for the first surface that each ray hits. For a "
               "miss, the kind is `none`.\n\n"
               "A ray has unlimited length, and hits both sides of a surface. Its direction need not be normalised. "
               "It passes through cutouts, and through terrain that is inside a room. On real land, lon,lat or "
               "easting,northing may take the place of ox,oy.",
    .examples = {{"Cast rays against the terrain and buildings only", "demo --rays rays.csv --only terrain,building"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(RAYS), LV_OPTION(ONLY), LV_OPTION(POINTS_CRS), LV_OPTION(KEEP)},
    .overrides = {{LV_OPT_ONLY, NULL,
                   "hit only these kinds, separated by commas: terrain, building, room, object, scenery, water, "
                   "lining"}},
    .run = run,
};
