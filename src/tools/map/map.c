#include "tools/map/map.h"

#include <stdlib.h>

#include "tools/map/lettering.h"

enum { DEFAULT_LONGER_SIDE = 1600, MIN_DEFAULT_SIDE = 200 }; // pixels

void lv_map_fit_region(lv_map_options *options) {
    const lv_vec2 size = lv_vec2_sub(options->region.max, options->region.min);
    if (!options->width) {
        options->width = (int)lv_max(MIN_DEFAULT_SIDE, round(DEFAULT_LONGER_SIDE * size.x / lv_max(size.x, size.y)));
        options->height = (int)lv_max(MIN_DEFAULT_SIDE, round(DEFAULT_LONGER_SIDE * size.y / lv_max(size.x, size.y)));
    }
    const double metres_per_pixel = lv_max(size.x / options->width, size.y / options->height);
    const lv_vec2 padding = {lv_max(0, metres_per_pixel * options->width - size.x) / 2,
                             lv_max(0, metres_per_pixel * options->height - size.y) / 2};
    options->region = (lv_rect){lv_vec2_sub(options->region.min, padding), lv_vec2_add(options->region.max, padding)};
}

static bool draw_outdoors(lv_lettering *l, const lv_map_options *options, lv_error *err) {
    return lv_map_draw_terrain(l->canvas, err) && lv_map_draw_features(l->canvas, err) &&
           (((options->no_labels || lv_map_draw_labels(l, options->log)) && lv_map_draw_landblocks(l)) ||
            lv_out_of_memory(err));
}

bool lv_map_draw(lv_world *world, const lv_map_options *options, lv_image *image, lv_error *err) {
    const lv_vec2 size = lv_vec2_sub(options->region.max, options->region.min);
    *image = (lv_image){0};
    if (!(size.x >= LV_MIN_MAP_SIZE && size.y >= LV_MIN_MAP_SIZE && isfinite(size.x + size.y)))
        return LV_FAIL(err, LV_ERROR_USAGE, "the region of a map must be at least 1 mm each way");
    if (!lv_image_new(image, options->width, options->height, err))
        return false;
    const lv_canvas canvas = {world,
                              options->region,
                              {size.x / image->width, size.y / image->height},
                              *image,
                              calloc(lv_image_area(image), 1)};
    lv_lettering l = lv_lettering_make(&canvas);
    const bool ok = (canvas.nearness || lv_out_of_memory(err)) &&
                    (options->plan_room ? lv_map_draw_plan(&l, options, err) : draw_outdoors(&l, options, err)) &&
                    (lv_map_draw_dots(&l, options->dots, options->dot_set_count) || lv_out_of_memory(err));
    if (ok && !options->no_labels && !l.fonts.faces.count)
        lv_warn(options->log, "no font is installed, so the map has no labels");
    lv_lettering_free(&l);
    free(canvas.nearness);
    if (!ok)
        lv_image_free(image);
    return ok;
}
