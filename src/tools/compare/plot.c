// Plots the errors of a height check on a map.
#include "tools/compare/compare.h"

#include <stdio.h>
#include <stdlib.h>

#include "tools/map/map.h"
#include "world/placement.h"

#define MARGIN 0.08     // of the points' extent, on each side
#define MIN_MARGIN 12.0 // metres

// Each side of the tolerance has this many shades, which divide the worst error evenly.
enum { SHADES = 3, CLASSES = 2 * SHADES + 1 };

// From far too low to far too high.
static const lv_vec3 COLOURS[CLASSES] = {{0.05, 0.2, 0.65}, {0.2, 0.5, 0.9},  {0.6, 0.8, 1},   {1, 1, 1},
                                         {1, 0.75, 0.5},    {0.95, 0.4, 0.2}, {0.7, 0.03, 0.1}};

static double shade_width(const lv_height_check *check) {
    return (fabs(lv_height_error(check->worst)) - check->tolerance) / SHADES;
}

static int class_of(const lv_height_check *check, double error) {
    if (!lv_height_check_is_beyond(check, error))
        return SHADES;
    const int shade = (int)lv_clamp(ceil((fabs(error) - check->tolerance) / shade_width(check)), 1, SHADES);
    return SHADES + (error > 0 ? shade : -shade);
}

static void name_class(const lv_height_check *check, int index, lv_map_dots *dots) {
    const int shade = abs(index - SHADES);
    if (shade)
        snprintf(dots->label, sizeof dots->label, "up to %.3g m too %s (%zu)",
                 check->tolerance + shade * shade_width(check), index > SHADES ? "high" : "low", dots->points.count);
    else
        snprintf(dots->label, sizeof dots->label, "within %g m (%zu)", check->tolerance, dots->points.count);
}

// If every row is in the rooms of one landblock, the hills above them would say nothing.
static uint32_t room_for_plan(const lv_world *world, const lv_height_check *check) {
    const lv_block block = lv_world_block_of_room(world, check->worst->room);
    for (const lv_checked_height *row = check->rows; check->worst->room && row < check->rows + check->count; row++) {
        if (!isnan(row->ground) && (!row->room || !lv_block_equal(lv_world_block_of_room(world, row->room), block)))
            return 0;
    }
    return check->worst->room;
}

bool lv_height_check_plot(lv_world *world, const lv_height_check *check, int width, int height, lv_log log,
                          lv_image *image, lv_error *err) {
    lv_map_dots dots[CLASSES] = {0}, in_order[CLASSES];
    lv_rect extent = LV_EMPTY_RECT;
    bool ok = true;
    for (const lv_checked_height *row = check->rows; ok && row < check->rows + check->count; row++) {
        const lv_vec2 point = lv_vec3_xy(row->point);
        if (isnan(lv_height_error(row)))
            continue;
        extent = lv_rect_union(extent, (lv_rect){point, point});
        lv_map_dots *set = &dots[class_of(check, lv_height_error(row))];
        ok = LV_PUSH(&set->points, point) || lv_out_of_memory(err);
    }
    for (int i = 0; i < CLASSES; i++) { // the worst are drawn last
        const int index = SHADES + (i % 2 ? -(i + 1) / 2 : i / 2);
        dots[index].colour = COLOURS[index];
        dots[index].rank = CLASSES - index;
        name_class(check, index, &dots[index]);
        in_order[i] = dots[index];
    }
    lv_map_options map = {
        .region = lv_rect_grow(extent, lv_max(MIN_MARGIN, MARGIN * lv_vec2_distance(extent.min, extent.max))),
        .width = width,
        .height = height,
        .log = log,
        .plan_room = room_for_plan(world, check),
        .plan_floor = LV_ALL_FLOORS,
        .dots = in_order,
        .dot_set_count = CLASSES};
    lv_map_fit_region(&map);
    ok = ok && lv_map_draw(world, &map, image, err);
    for (int i = 0; i < CLASSES; i++)
        free(dots[i].points.items);
    return ok;
}
