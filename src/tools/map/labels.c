#include "tools/map/canvas.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"
#include "tools/map/lettering.h"
#include "world/placement.h"

bool lv_map_draw_scale_bar(lv_lettering *l, const char *caption) {
    const lv_canvas *canvas = l->canvas;
    const double metres = lv_round_number(canvas->image.width * canvas->pixel.x / 4), length = metres / canvas->pixel.x;
    const double left = l->size, y = canvas->image.height - l->size, tick = 0.4 * l->size;
    char text[256];
    snprintf(text, sizeof text, "%g %s   \xC2\xB7   %s", metres < 1000 ? metres : metres / 1000,
             metres < 1000 ? "m" : "km", caption);
    lv_text_bitmap bitmap;
    if (!lv_text_raster_draw(&l->fonts, text, l->small_size, &bitmap))
        return false;
    const bool fits = lv_lettering_print_bitmap(
        l, &bitmap, (lv_vec2){left - LV_TEXT_BITMAP_BORDER, floor(y - tick) - bitmap.height - 1});
    free(bitmap.coverage);
    if (!fits)
        return true;
    const lv_vec2 path[] = {{left, y - tick}, {left, y}, {left + length, y}, {left + length, y - tick}};
    for (size_t i = 0; i + 1 < LV_COUNT(path); i++)
        lv_canvas_trace(canvas, &path[i], 2, lv_max(1, l->size / 16.0));
    lv_canvas_fill(canvas, (lv_fill_style){LV_TEXT_COLOUR, LV_PAPER, 1.2, 1});
    return LV_PUSH(&l->taken, lv_rect_grow(lv_rect_between(path[0], path[2]), 2));
}

static double dot_radius(const lv_lettering *l) {
    return 0.2 * l->size;
}

static bool draw_name(lv_lettering *l, const lv_place *place, lv_vec2 dot, lv_log log) {
    lv_text_bitmap bitmap;
    if (!lv_text_raster_draw(&l->fonts, place->name, l->size, &bitmap))
        return false;
    const double gap = dot_radius(l) + 2, w = bitmap.width, h = bitmap.height;
    const double centred = lv_clamp(dot.x - w / 2, 0, l->canvas->image.width - w);
    const lv_vec2 corners[] = {{dot.x + gap, dot.y - h - gap},
                               {dot.x + gap, dot.y - h / 2},
                               {dot.x - gap - w, dot.y - h / 2},
                               {centred, dot.y - h - gap},
                               {centred, dot.y + gap}};
    bool is_printed = false;
    for (size_t i = 0; i < LV_COUNT(corners) && !is_printed; i++)
        is_printed = lv_lettering_print_bitmap(l, &bitmap, (lv_vec2){round(corners[i].x), round(corners[i].y)});
    if (is_printed && bitmap.has_missing_glyphs && l->fonts.faces.count) {
        lv_place shown = *place;
        lv_text_make_printable(shown.name);
        lv_warn(log, "no installed font has all the letters of \"%s\"", shown.name);
    }
    free(bitmap.coverage);
    return true;
}

// Returns false if the place is off the map, or too small for it.
static bool find_dot(const lv_canvas *canvas, const lv_place *place, lv_vec2 *dot) {
    const lv_vec2 point = lv_vec3_xy(lv_world_from_terrain(canvas->world, place->position));
    *dot = lv_canvas_to_pixels(canvas, point);
    return lv_rect_contains(canvas->region, point) &&
           lv_place_suits_map(place, canvas->region.max.x - canvas->region.min.x);
}

static bool draw_places(lv_lettering *l, lv_log log) {
    const lv_world *world = l->canvas->world;
    bool ok = true;
    lv_vec2 dot;
    for (size_t i = 0; ok && i < lv_world_place_count(world); i++) {
        if (find_dot(l->canvas, lv_world_place(world, i), &dot)) {
            lv_canvas_trace(l->canvas, &dot, 1, dot_radius(l));
            ok = LV_PUSH(&l->taken, lv_rect_grow((lv_rect){dot, dot}, dot_radius(l) + 1));
        }
    }
    lv_canvas_fill(l->canvas, (lv_fill_style){{1, 1, 1}, LV_TEXT_COLOUR, 1.5, 1});
    for (size_t i = 0; ok && i < lv_world_place_count(world); i++)
        ok = !find_dot(l->canvas, lv_world_place(world, i), &dot) || draw_name(l, lv_world_place(world, i), dot, log);
    return ok;
}

bool lv_map_draw_labels(lv_lettering *l, lv_log log) {
    char caption[48];
    snprintf(caption, sizeof caption, "contours every %g m", lv_map_contour_step(l->canvas));
    return lv_lettering_print_credit(l, l->canvas->world) && lv_map_draw_graticule(l) &&
           lv_map_draw_scale_bar(l, caption) && draw_places(l, log);
}
