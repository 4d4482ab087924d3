// `landview walk`: moves the character controller along a route.
#include <stdlib.h>

#include "cli/positions.h"
#include "formats/text/csv.h"
#include "physics/character.h"
#include "physics/terrain_collision.h"

enum { COLUMNS = 3 };

static lv_vec3 waypoint_at(const lv_table *route, size_t row) {
    const double *cells = &route->items[row * COLUMNS];
    return (lv_vec3){cells[0], cells[1], cells[2]};
}

static bool check_route(const char *path, const lv_table *route, lv_error *err) {
    if (route->count && isnan(waypoint_at(route, 0).z))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: waypoint 1: has no z, which the starting position needs", path);
    if (route->count && (isnan(route->items[0]) || lv_vec3_max_component(waypoint_at(route, 0)) > LV_MAX_COORDINATE))
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: waypoint 1: x, y and z must be within 1e10 of zero", path);
    for (size_t row = 1; row < route->count / COLUMNS; row++)
        if (!(lv_vec2_distance(lv_vec3_xy(waypoint_at(route, row - 1)), lv_vec3_xy(waypoint_at(route, row))) <=
              LV_MAX_LEG_LENGTH))
            return LV_FAIL(err, LV_ERROR_LIMIT,
                           "%s: waypoint %zu: is over the limit of %g km from the previous waypoint", path, row + 1,
                           LV_MAX_LEG_LENGTH / 1000);
    return true;
}

static bool walk_route(const lv_cli_context *cli, const char *path, const lv_table *route,
                       lv_collision_world *collision, lv_error *err) {
    const lv_vec3 start = route->count ? waypoint_at(route, 0) : (lv_vec3){0};
    lv_character character = {0};
    if (route->count && !lv_character_spawn(collision, start, &character))
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "%s: waypoint 1: there is nothing to stand on at or below %.10g,%.10g,%.10g", path, start.x,
                       start.y, start.z);
    fputs("x,y,z,reached\n", cli->out);
    for (size_t row = 0; row < route->count / COLUMNS && !ferror(cli->out); row++) {
        const lv_vec2 waypoint = lv_vec3_xy(waypoint_at(route, row));
        const bool is_reached = row ? lv_character_walk_to(collision, &character, waypoint)
                                    : lv_vec2_distance(lv_vec3_xy(character.base), waypoint) <= LV_ARRIVAL_TOLERANCE;
        if (!lv_collision_world_check(collision, err) || !lv_world_check_reads(cli->world, err))
            return false;
        lv_csv_write_numbers(cli->out, (double[]){character.base.x, character.base.y, character.floor}, 3, ',');
        fprintf(cli->out, "%d\n", is_reached);
    }
    return true;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const char *path = cli->args.values[LV_OPT_ROUTE];
    if (!path)
        return LV_FAIL(err, LV_ERROR_USAGE, "walk needs a table with columns x,y,z: --route FILE");
    if (!lv_cli_open_world(cli, 0, err) || !lv_check_body_size(cli->world, LV_CHARACTER_RADIUS, "the walker", err))
        return false;
    lv_positions route = {0};
    lv_collision_world collision = lv_collision_world_make(cli->world, (lv_budget){0});
    const bool ok =
        lv_cli_read_positions(cli, path, (const char *[]){"x", "y", LV_HEIGHT_COLUMN "?"}, COLUMNS, &route, err) &&
        check_route(lv_table_name(path), &route.table, err) &&
        walk_route(cli, lv_table_name(path), &route.table, &collision, err);
    lv_collision_world_free(&collision);
    lv_positions_free(&route);
    return ok;
}

const lv_command lv_command_walk = {
    .name = "walk",
    .operands = "[WORLD] --route FILE",
    .summary = "test whether a route can be walked",
    .details = "Moves the viewer's walker (its character controller) along a route, with collision. The first row is "
               "the starting position of the feet. The walker heads straight for each later waypoint, whose z is "
               "ignored, until it arrives or stops making progress.\n\n"
               "Prints CSV with the columns x,y,z,reached for each row: where the feet stopped, and 1 if they came "
               "within 0.1 m of the waypoint.",
    .examples = {{"Check a route through your own scene", "scene.json --route route.csv"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(ROUTE), LV_OPTION(POINTS_CRS)},
    .run = run,
};
