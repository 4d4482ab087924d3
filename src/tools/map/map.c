#include "tools/map/map.h"

#include <stdlib.h>

#include "tools/map/canvas.h"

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
    const bool ok = (canvas.nearness || lv_out_of_memory(err)) && lv_map_draw_terrain(&canvas, err) &&
                    lv_map_draw_features(&canvas, err) &&
                    (options->no_labels || lv_map_draw_labels(&canvas, options->log, err));
    free(canvas.nearness);
    if (!ok)
        lv_image_free(image);
    return ok;
}
