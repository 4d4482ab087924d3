// Text on a canvas. Each label has a halo, and is left out if it would overlap an earlier one or run off the canvas.
#pragma once

#include "tools/map/canvas.h"
#include "tools/map/map.h"
#include "tools/map/text_raster.h"

#define LV_TEXT_COLOUR ((lv_vec3){0.13, 0.12, 0.14})

typedef struct lv_lettering {
    const lv_canvas *canvas;
    int size, small_size; // pixels per em
    lv_text_raster fonts;
    LV_ARRAY(lv_rect) taken;
} lv_lettering;

// The size of the text follows from that of the canvas.
lv_lettering lv_lettering_make(const lv_canvas *canvas);
void lv_lettering_free(lv_lettering *l);

// `corner` is in whole pixels. Returns false if there is no room.
bool lv_lettering_print_bitmap(lv_lettering *l, const lv_text_bitmap *bitmap, lv_vec2 corner);

// Prints small text so that the point a fraction `anchor` across and down it is at `at`. False when memory ran out.
bool lv_lettering_print(lv_lettering *l, const char *text, lv_vec2 at, lv_vec2 anchor);

// Prints small text at the first free place that is `gap` pixels from a point. With no gap, the point itself is tried
// first. False when memory ran out.
bool lv_lettering_print_beside(lv_lettering *l, const char *text, lv_vec2 at, double gap);

// Prints the world's credit, if it has one, at the bottom right. False when memory ran out.
bool lv_lettering_print_credit(lv_lettering *l, const lv_world *world);

// ---- The layers that have text. Those that take no lv_error return false when memory ran out.

// The meridians and parallels of a world that is on a globe.
bool lv_map_draw_graticule(lv_lettering *l);

// The edges and ids of a dat world's landblocks, or of every few where they are small.
bool lv_map_draw_landblocks(lv_lettering *l);

// `caption` follows the bar's length.
bool lv_map_draw_scale_bar(lv_lettering *l, const char *caption);

// The graticule, the scale bar and the place names. Names are placed in the world's order, each beside its dot.
bool lv_map_draw_labels(lv_lettering *l, lv_log log);

// The whole of a floor plan.
bool lv_map_draw_plan(lv_lettering *l, const lv_map_options *options, lv_error *err);

// The dots, and their legend at the top right.
bool lv_map_draw_dots(lv_lettering *l, const lv_map_dots *sets, size_t count);
