// `landview map`: chooses the region and image size for tools/map.
#include "tools/map/map.h"
#include "cli/command.h"
#include "formats/image/save.h"
#include "tools/map/floor_plan.h"
#include "world/placement.h"

static bool read_options(const lv_args *args, lv_map_options *map, lv_error *err) {
    if (!args->values[LV_OPT_OUTPUT])
        return LV_FAIL(err, LV_ERROR_USAGE, "map needs a file to write: -o FILE.png");
    if (!lv_cli_read_size(args, &map->width, &map->height, err))
        return false;
    if (!args->values[LV_OPT_REGION])
        return true;
    if (!lv_args_rect(args, LV_OPT_REGION, &map->region, err))
        return false;
    const lv_vec2 size = lv_vec2_sub(map->region.max, map->region.min);
    return lv_min(size.x, size.y) >= LV_MIN_MAP_SIZE ||
           lv_args_reject(args, LV_OPT_REGION, "at least 1 mm each way", err);
}

static bool choose_region(const lv_cli_context *cli, lv_map_options *options, lv_error *err) {
    const lv_rect map = lv_aabb_rect(lv_world_bounds(cli->world));
    if (!cli->args.values[LV_OPT_REGION])
        options->region = map;
    return lv_rects_overlap(map, options->region) ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: --region %s is off the map, which is %.10g,%.10g,%.10g,%.10g",
                   lv_cli_world_path(cli, 0), cli->args.values[LV_OPT_REGION], map.min.x, map.min.y, map.max.x,
                   map.max.y);
}

static bool draw_outdoors(const lv_cli_context *cli, lv_map_options *map, lv_image *image, lv_error *err) {
    if (cli->args.values[LV_OPT_SLICE])
        return LV_FAIL(err, LV_ERROR_USAGE, "--slice chooses a floor of --dungeon or --building");
    if (!choose_region(cli, map, err))
        return false;
    lv_map_fit_region(map);
    return lv_map_draw(cli->world, map, image, err);
}

static bool draw_one_sheet(const lv_cli_context *cli, const lv_floor_plan *plan, lv_map_options *map, lv_image *image,
                           lv_error *err) {
    double slice = NAN;
    if (!lv_args_real(&cli->args, LV_OPT_SLICE, -LV_MAX_COORDINATE, LV_MAX_COORDINATE, &slice, err))
        return false;
    if (!cli->args.values[LV_OPT_REGION])
        map->region = plan->region;
    if (!lv_rects_overlap(map->region, plan->region))
        return LV_FAIL(err, LV_ERROR_USAGE, "--region %s has none of those rooms, which lie within %.0f,%.0f,%.0f,%.0f",
                       cli->args.values[LV_OPT_REGION], plan->region.min.x, plan->region.min.y, plan->region.max.x,
                       plan->region.max.y);
    map->plan_floor = isnan(slice) ? LV_ALL_FLOORS : lv_floor_plan_floor_at(plan, slice);
    lv_map_fit_region(map);
    return lv_map_draw(cli->world, map, image, err);
}

static bool draw_plan(const lv_cli_context *cli, const lv_subject *subject, lv_map_options *map, lv_image *image,
                      lv_error *err) {
    if (!subject->room)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s has no rooms, and so no floor plan", subject->name);
    lv_floor_plan plan;
    map->plan_room = subject->room;
    const bool is_one_sheet = cli->args.values[LV_OPT_REGION] || cli->args.values[LV_OPT_SLICE];
    const bool ok = lv_floor_plan_open(cli->world, subject->room, &plan, err) &&
                    (is_one_sheet ? draw_one_sheet(cli, &plan, map, image, err)
                                  : lv_floor_plan_draw_sheets(cli->world, &plan, *map, image, err));
    lv_floor_plan_free(&plan);
    return ok;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    lv_map_options map = {.log = cli->log};
    const lv_subject *subject;
    if (!read_options(&cli->args, &map, err) || !lv_cli_open_world(cli, 0, err) ||
        !lv_cli_check_output(cli, LV_OPT_OUTPUT, err) || !lv_cli_read_subject(cli, &subject, err))
        return false;
    lv_progress_begin(&cli->progress, "drawing");
    lv_image image = {0};
    const bool ok = (subject ? draw_plan(cli, subject, &map, &image, err) : draw_outdoors(cli, &map, &image, err)) &&
                    lv_world_check_reads(cli->world, err) && lv_save_png(cli->args.values[LV_OPT_OUTPUT], &image, err);
    lv_image_free(&image);
    return ok;
}

const lv_command lv_command_map = {
    .name = "map",
    .operands = "[WORLD] -o FILE.png",
    .summary = "draw a hillshaded 2D map, or a floor plan",
    .details =
        "Draws a hillshaded (shaded relief) map, north up, with water, roads, buildings and place names. It "
        "is headless, and does not need OpenGL.\n\n"
        "With --dungeon or --building it draws a floor plan, with room ids, doorways, furniture and spawns. Each "
        "floor has a sheet of its own. --slice chooses one, and --region without it draws them over each other.",
    .examples = {{"Map the whole demo island", "demo -o island.png"},
                 {"Map one square kilometre of a DEM", "survey.tif --region 0,0,1000,1000 --size 800x800 -o map.png"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(OUTPUT), LV_OPTION(REGION), LV_OPTION(SIZE), LV_OPTION(BUILDING),
                LV_OPTION(DUNGEON), LV_OPTION(SLICE)},
    .overrides = {{LV_OPT_SIZE, NULL,
                   "image size in pixels; the region is padded to the same aspect ratio (default: 1600 on the longer "
                   "side)"},
                  {LV_OPT_SLICE, NULL, "draw only the highest floor at or below this height"},
                  {LV_OPT_OUTPUT, "FILE.png", "the image to write"},
                  {LV_OPT_REGION, NULL, "draw only this rectangle (default: the whole world)"}},
    .run = run,
};
