#include "tools/map/lettering.h"

#include <stdlib.h>

enum { MIN_FONT_SIZE = 11, EMS_PER_SIDE = 64 }; // the font size: pixels per em, and ems across the canvas

lv_lettering lv_lettering_make(const lv_canvas *canvas) {
    const int size = (int)lv_max(sqrt((double)lv_image_area(&canvas->image)) / EMS_PER_SIDE, MIN_FONT_SIZE);
    return (lv_lettering){canvas, size, (int)lv_max(0.8 * size, MIN_FONT_SIZE)};
}

void lv_lettering_free(lv_lettering *l) {
    lv_text_raster_free(&l->fonts);
    free(l->taken.items);
}

static bool is_free(const lv_lettering *l, lv_rect rect) {
    const lv_rect all = {{0, 0}, {l->canvas->image.width, l->canvas->image.height}};
    for (size_t i = 0; i < l->taken.count; i++)
        if (lv_rects_overlap(lv_rect_grow(rect, -0.25), l->taken.items[i]))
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

bool lv_lettering_print_bitmap(lv_lettering *l, const lv_text_bitmap *bitmap, lv_vec2 corner) {
    const lv_rect rect = {corner, {corner.x + bitmap->width, corner.y + bitmap->height}};
    if (!is_free(l, rect) || !LV_PUSH(&l->taken, rect))
        return false;
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            lv_canvas_blend(l->canvas, (int)corner.x + x, (int)corner.y + y, LV_PAPER, 0.8 * halo_at(bitmap, x, y));
            lv_canvas_blend(l->canvas, (int)corner.x + x, (int)corner.y + y, LV_TEXT_COLOUR,
                            sqrt(bitmap->coverage[y * bitmap->width + x] / 255.0));
        }
    }
    return true;
}

bool lv_lettering_print(lv_lettering *l, const char *text, lv_vec2 at, lv_vec2 anchor) {
    lv_text_bitmap bitmap;
    if (!lv_text_raster_draw(&l->fonts, text, l->small_size, &bitmap))
        return false;
    lv_lettering_print_bitmap(l, &bitmap,
                              (lv_vec2){round(at.x - anchor.x * bitmap.width), round(at.y - anchor.y * bitmap.height)});
    free(bitmap.coverage);
    return true;
}

bool lv_lettering_print_beside(lv_lettering *l, const char *text, lv_vec2 at, double gap) {
    static const lv_vec2 sides[] = {{0, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    lv_text_bitmap bitmap;
    if (!lv_text_raster_draw(&l->fonts, text, l->small_size, &bitmap))
        return false;
    const lv_vec2 half = {bitmap.width / 2.0, bitmap.height / 2.0};
    const double clearance = gap > 0 ? gap : 0.4 * l->small_size;
    for (size_t i = gap > 0; i < LV_COUNT(sides); i++)
        if (lv_lettering_print_bitmap(l, &bitmap,
                                      (lv_vec2){round(at.x + sides[i].x * (half.x + clearance) - half.x),
                                                round(at.y + sides[i].y * (half.y + clearance) - half.y)}))
            break;
    free(bitmap.coverage);
    return true;
}

bool lv_lettering_print_credit(lv_lettering *l, const lv_world *world) {
    const lv_vec2 corner = {l->canvas->image.width - 2, l->canvas->image.height - 1};
    return !lv_world_credit(world) || lv_lettering_print(l, lv_world_credit(world), corner, (lv_vec2){1, 1});
}
