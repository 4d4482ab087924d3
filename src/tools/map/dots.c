#include "tools/map/lettering.h"

#include <stdlib.h>

#define MAX_COVERAGE 0.25 // of the canvas, by all the dots together

static lv_fill_style style_of(const lv_map_dots *dots, double radius) {
    return (lv_fill_style){dots->colour, LV_TEXT_COLOUR, radius > 2 ? 0.7 : 0, 1};
}

static bool measure_legend(lv_lettering *l, const lv_map_dots *sets, size_t count, lv_vec2 *size) {
    *size = (lv_vec2){0, l->small_size};
    for (const lv_map_dots *dots = sets; dots < sets + count; dots++) {
        lv_text_bitmap bitmap;
        if (!dots->points.count)
            continue;
        if (!lv_text_raster_draw(&l->fonts, dots->label, l->small_size, &bitmap))
            return false;
        *size = (lv_vec2){lv_max(size->x, bitmap.width + 2.5 * l->small_size), size->y + 2 * l->small_size};
        free(bitmap.coverage);
    }
    return true;
}

// It covers whatever text is under it, and is left out of a map that it would mostly hide.
static bool draw_legend(lv_lettering *l, const lv_map_dots *sets, size_t count) {
    const lv_canvas *canvas = l->canvas;
    const double em = l->small_size, right = canvas->image.width - em / 2, top = em / 2;
    lv_vec2 size;
    if (!measure_legend(l, sets, count, &size))
        return false;
    if (size.x * size.y > MAX_COVERAGE * (double)lv_image_area(&canvas->image))
        return true;
    const double left = right - size.x, bottom = top + size.y;
    lv_canvas_trace(canvas, (lv_vec2[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4, 0);
    lv_canvas_fill(canvas, (lv_fill_style){LV_PAPER, LV_TEXT_COLOUR, 0.7, 0.92});
    l->taken.count = 0;
    bool ok = true;
    for (const lv_map_dots *dots = sets; ok && dots < sets + count; dots++) {
        lv_vec2 at = {left + em, top + 1.5 * em};
        for (size_t i = 0; i < count; i++)
            at.y += sets[i].points.count && sets[i].rank < dots->rank ? 2 * em : 0;
        if (!dots->points.count)
            continue;
        lv_canvas_trace(canvas, &at, 1, 0.35 * em);
        lv_canvas_fill(canvas, style_of(dots, em));
        ok = lv_lettering_print(l, dots->label, (lv_vec2){at.x + 0.8 * em, at.y}, (lv_vec2){0, 0.5});
    }
    return ok;
}

bool lv_map_draw_dots(lv_lettering *l, const lv_map_dots *sets, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += (double)sets[i].points.count;
    if (total == 0)
        return true;
    const double radius =
        lv_clamp(sqrt(MAX_COVERAGE * (double)lv_image_area(&l->canvas->image) / total) / 2, 1, 0.3 * l->size);
    for (const lv_map_dots *dots = sets; dots < sets + count; dots++) {
        for (size_t i = 0; i < dots->points.count; i++)
            lv_canvas_trace(l->canvas, (lv_vec2[]){lv_canvas_to_pixels(l->canvas, dots->points.items[i])}, 1, radius);
        lv_canvas_fill(l->canvas, style_of(dots, radius));
    }
    return draw_legend(l, sets, count);
}
