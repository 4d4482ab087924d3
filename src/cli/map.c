// `landview map`: chooses the region and image size for tools/map.
#include "tools/map/map.h"
#include "cli/command.h"
#include "core/text.h"
#include "formats/image/save.h"
#include "world/placement.h"

enum { DEFAULT_LONGER_SIDE = 1600, MIN_DEFAULT_SIDE = 200 }; // pixels

static bool read_options(const lv_args *args, lv_map_options *map, lv_error *err) {
    if (!args->values[LV_OPT_OUTPUT])
        return LV_FAIL(err, LV_ERROR_USAGE, "map needs a file to write: -o FILE.png");
    if (args->values[LV_OPT_SIZE] &&
        !lv_text_size(args->values[LV_OPT_SIZE], 1, LV_IMAGE_MAX_SIDE, &map->width, &map->height))
        return lv_args_reject(args, LV_OPT_SIZE, "each from 1 to 8192 pixels", err);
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

// Chooses the image size if --size was not given, then pads the region to the image's aspect ratio so that pixels are
// square.
static void fit_region_to_image(lv_map_options *map) {
    const lv_vec2 size = lv_vec2_sub(map->region.max, map->region.min);
    if (!map->width) {
        map->width = (int)lv_max(MIN_DEFAULT_SIDE, round(DEFAULT_LONGER_SIDE * size.x / lv_max(size.x, size.y)));
        map->height = (int)lv_max(MIN_DEFAULT_SIDE, round(DEFAULT_LONGER_SIDE * size.y / lv_max(size.x, size.y)));
    }
    const double metres_per_pixel = lv_max(size.x / map->width, size.y / map->height);
    const lv_vec2 padding = {lv_max(0, metres_per_pixel * map->width - size.x) / 2,
                             lv_max(0, metres_per_pixel * map->height - size.y) / 2};
    map->region = (lv_rect){lv_vec2_sub(map->region.min, padding), lv_vec2_add(map->region.max, padding)};
}

static bool run(lv_cli_context *cli, lv_error *err) {
    lv_map_options map = {.log = cli->log};
    if (!read_options(&cli->args, &map, err) || !lv_cli_open_world(cli, 0, err) ||
        !lv_cli_check_output(cli, LV_OPT_OUTPUT, err) || !choose_region(cli, &map, err))
        return false;
    fit_region_to_image(&map);
    lv_progress_begin(&cli->progress, "drawing");
    lv_image image;
    const bool ok = lv_map_draw(cli->world, &map, &image, err) && lv_world_check_reads(cli->world, err) &&
                    lv_save_png(cli->args.values[LV_OPT_OUTPUT], &image, err);
    lv_image_free(&image);
    return ok;
}

const lv_command lv_command_map = {
    .name = "map",
    .operands = "[WORLD] -o FILE.png",
    .summary = "draw a hillshaded 2D map",
    .details = "Draws a hillshaded (shaded relief) map, north up, with water, roads, buildings and place names. It "
               "is headless, and does not need OpenGL.",
    .examples = {{"Map the whole demo island", "demo -o island.png"},
                 {"Map one square kilometre of a DEM", "survey.tif --region 0,0,1000,1000 --size 800x800 -o map.png"}},
    .max_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_OPTION(OUTPUT) | LV_OPTION(REGION) | LV_OPTION(SIZE),
    .overrides = {{LV_OPT_SIZE, NULL,
                   "image size in pixels; the region is padded to the same aspect ratio (default: 1600 on the longer "
                   "side)"},
                  {LV_OPT_OUTPUT, "FILE.png", "the image to write"},
                  {LV_OPT_REGION, NULL, "draw only this rectangle (default: the whole world)"}},
    .run = run,
};
