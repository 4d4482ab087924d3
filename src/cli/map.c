#include "tools/map/map.h"
#include "cli/command.h"
#include "core/text.h"
#include "formats/image/save.h"
#include "world/placement.h"

enum { USUAL_SIDE = 1600, NARROWEST = 200 }; // pixels

static bool read_options(const lv_args *args, lv_chart_options *chart, lv_error *err) {
    if (!args->values[LV_OPT_OUTPUT])
        return LV_FAIL(err, LV_ERROR_USAGE, "map needs a file to write: -o FILE.png");
    if (args->values[LV_OPT_SIZE] &&
        !lv_text_size(args->values[LV_OPT_SIZE], 1, LV_IMAGE_MAX_SIDE, &chart->width, &chart->height))
        return lv_args_reject(args, LV_OPT_SIZE, "each from 1 to 8192 pixels", err);
    if (!args->values[LV_OPT_REGION])
        return true;
    if (!lv_args_rect(args, LV_OPT_REGION, &chart->region, err))
        return false;
    const lv_vec2 size = lv_vec2_sub(chart->region.max, chart->region.min);
    return lv_min(size.x, size.y) >= LV_SMALLEST_CHART ||
           lv_args_reject(args, LV_OPT_REGION, "at least 1 mm each way", err);
}

static bool choose_region(const lv_call *call, lv_chart_options *chart, lv_error *err) {
    const lv_rect map = lv_box_rect(lv_world_bounds(call->world));
    if (!call->args.values[LV_OPT_REGION])
        chart->region = map;
    return !lv_rect_is_empty(lv_rect_overlap(map, chart->region)) ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: --region %s is off the map, which is %.10g,%.10g,%.10g,%.10g",
                   lv_call_world_path(call, 0), call->args.values[LV_OPT_REGION], map.min.x, map.min.y, map.max.x,
                   map.max.y);
}

// The region grows to the shape of the picture, so that the scale is the same both ways.
static void fit(lv_chart_options *chart) {
    const lv_vec2 size = lv_vec2_sub(chart->region.max, chart->region.min);
    if (!chart->width) {
        chart->width = (int)lv_max(NARROWEST, round(USUAL_SIDE * size.x / lv_max(size.x, size.y)));
        chart->height = (int)lv_max(NARROWEST, round(USUAL_SIDE * size.y / lv_max(size.x, size.y)));
    }
    const double pixel = lv_max(size.x / chart->width, size.y / chart->height);
    const lv_vec2 more = {lv_max(0, pixel * chart->width - size.x) / 2, lv_max(0, pixel * chart->height - size.y) / 2};
    chart->region = (lv_rect){lv_vec2_sub(chart->region.min, more), lv_vec2_add(chart->region.max, more)};
}

static bool run(lv_call *call, lv_error *err) {
    lv_chart_options chart = {.log = call->log};
    if (!read_options(&call->args, &chart, err) || !lv_call_open_world(call, 0, err) ||
        !lv_call_spare_inputs(call, LV_OPT_OUTPUT, err) || !choose_region(call, &chart, err))
        return false;
    fit(&chart);
    lv_progress_begin(&call->progress, "drawing");
    lv_image image;
    const bool ok =
        lv_chart_draw(call->world, &chart, &image, err) && lv_save_png(call->args.values[LV_OPT_OUTPUT], &image, err);
    lv_image_free(&image);
    return ok;
}

const lv_command lv_command_map = {
    .name = "map",
    .operands = "[WORLD] -o FILE.png",
    .summary = "draw a hill-shaded map, with water, roads, buildings and place names",
    .details = "Draws the whole world, or --region, north up. Without --size the longer side is 1600 pixels. With it,\n"
               "the region is widened to the picture's shape. It needs no display and no GL.",
    .most_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_OPTION(OUTPUT) | LV_OPTION(REGION) | LV_OPTION(SIZE),
    .run = run,
};
