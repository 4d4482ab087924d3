#include "tools/map/canvas.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"
#include "tools/map/text_raster.h"
#include "world/placement.h"

#define TEXT_COLOUR ((lv_vec3){0.13, 0.12, 0.14})

enum { MIN_FONT_SIZE = 11, EMS_PER_SIDE = 64 }; // the font size: pixels per em, and ems across the map

typedef struct label_context {
    const lv_canvas *canvas;
    lv_log log;
    int size; // pixels per em
    lv_text_raster fonts;
    LV_ARRAY(lv_rect) taken;
} label_context;

static bool is_free(const label_context *l, lv_rect rect) {
    const lv_rect all = {{0, 0}, {l->canvas->image.width, l->canvas->image.height}};
    for (size_t i = 0; i < l->taken.count; i++)
        if (!lv_rect_is_empty(lv_rect_intersection(lv_rect_grow(rect, -0.25), l->taken.items[i])))
            return false;
    return lv_rect_contains(all, rect.min) && lv_rect_contains(all, rect.max);
}

// Returns the highest glyph coverage near a pixel, from 0 to 1.
static double halo_at(const lv_text_bitmap *bitmap, int x, int y) {
    double max = 0;
    for (int row = (int)lv_max(y - LV_TEXT_BITMAP_BORDER, 0); row <= y + LV_TEXT_BITMAP_BORDER && row < bitmap->height;
         row++)
        for (int col = (int)lv_max(x - LV_TEXT_BITMAP_BORDER, 0);
             col <= x + LV_TEXT_BITMAP_BORDER && col < bitmap->width; col++)
            max = lv_max(max, bitmap->coverage[row * bitmap->width + col] / 160.0 *
                                  lv_min(1, LV_TEXT_BITMAP_BORDER - lv_vec2_length((lv_vec2){col - x, row - y})));
    return lv_min(max, 1);
}

// `corner` is in whole pixels. Returns false if there is no room.
static bool print_at(label_context *l, const lv_text_bitmap *bitmap, lv_vec2 corner) {
    const lv_rect rect = {corner, {corner.x + bitmap->width, corner.y + bitmap->height}};
    if (!is_free(l, rect) || !LV_PUSH(&l->taken, rect))
        return false;
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            lv_canvas_blend(l->canvas, (int)corner.x + x, (int)corner.y + y, LV_PAPER, 0.8 * halo_at(bitmap, x, y));
            lv_canvas_blend(l->canvas, (int)corner.x + x, (int)corner.y + y, TEXT_COLOUR,
                            sqrt(bitmap->coverage[y * bitmap->width + x] / 255.0));
        }
    }
    return true;
}

static bool draw_scale_bar(label_context *l) {
    const lv_canvas *canvas = l->canvas;
    const double metres = lv_round_number(canvas->image.width * canvas->pixel.x / 4), length = metres / canvas->pixel.x;
    const double left = l->size, y = canvas->image.height - l->size, tick = 0.4 * l->size;
    char text[96];
    snprintf(text, sizeof text, "%g %s   \xC2\xB7   contours every %g m", metres < 1000 ? metres : metres / 1000,
             metres < 1000 ? "m" : "km", lv_map_contour_step(canvas));
    lv_text_bitmap bitmap;
    if (!lv_text_raster_draw(&l->fonts, text, (int)lv_max(0.8 * l->size, MIN_FONT_SIZE), &bitmap))
        return false;
    const bool fits =
        print_at(l, &bitmap, (lv_vec2){left - LV_TEXT_BITMAP_BORDER, floor(y - tick) - bitmap.height - 1});
    free(bitmap.coverage);
    if (!fits)
        return true;
    const lv_vec2 path[] = {{left, y - tick}, {left, y}, {left + length, y}, {left + length, y - tick}};
    for (size_t i = 0; i + 1 < LV_COUNT(path); i++)
        lv_canvas_trace(canvas, &path[i], 2, lv_max(1, l->size / 16.0));
    lv_canvas_fill(canvas, (lv_fill_style){TEXT_COLOUR, LV_PAPER, 1.2, 1});
    return LV_PUSH(&l->taken, lv_rect_grow(lv_rect_between(path[0], path[2]), 2));
}

static double dot_radius(const label_context *l) {
    return 0.2 * l->size;
}

static bool draw_name(label_context *l, const lv_place *place, lv_vec2 dot) {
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
        is_printed = print_at(l, &bitmap, (lv_vec2){round(corners[i].x), round(corners[i].y)});
    if (is_printed && bitmap.has_missing_glyphs && l->fonts.faces.count) {
        lv_place shown = *place;
        lv_text_make_printable(shown.name);
        lv_warn(l->log, "no installed font has all the letters of \"%s\"", shown.name);
    }
    free(bitmap.coverage);
    return true;
}

// Returns false if the place is off the map.
static bool find_dot(const lv_canvas *canvas, const lv_place *place, lv_vec2 *dot) {
    const lv_vec2 point = lv_vec3_xy(lv_world_from_terrain(canvas->world, place->position));
    *dot = lv_canvas_to_pixels(canvas, point);
    return lv_rect_contains(canvas->region, point);
}

static bool draw_places(label_context *l) {
    const lv_world *world = l->canvas->world;
    bool ok = true;
    lv_vec2 dot;
    for (size_t i = 0; ok && i < lv_world_place_count(world); i++) {
        if (find_dot(l->canvas, lv_world_place(world, i), &dot)) {
            lv_canvas_trace(l->canvas, &dot, 1, dot_radius(l));
            ok = LV_PUSH(&l->taken, lv_rect_grow((lv_rect){dot, dot}, dot_radius(l) + 1));
        }
    }
    lv_canvas_fill(l->canvas, (lv_fill_style){{1, 1, 1}, TEXT_COLOUR, 1.5, 1});
    for (size_t i = 0; ok && i < lv_world_place_count(world); i++)
        ok = !find_dot(l->canvas, lv_world_place(world, i), &dot) || draw_name(l, lv_world_place(world, i), dot);
    return ok;
}

bool lv_map_draw_labels(const lv_canvas *canvas, lv_log log, lv_error *err) {
    label_context l = {canvas, log,
                       (int)lv_max(sqrt((double)lv_image_area(&canvas->image)) / EMS_PER_SIDE, MIN_FONT_SIZE)};
    const bool ok = draw_scale_bar(&l) && draw_places(&l);
    if (ok && !l.fonts.faces.count)
        lv_warn(log, "no font is installed, so the map has no labels");
    lv_text_raster_free(&l.fonts);
    free(l.taken.items);
    return ok || lv_out_of_memory(err);
}
