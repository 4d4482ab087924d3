// A square to draw a map on. Points on it run from 0 to 1, rightwards and downwards.
#pragma once

#include <stdbool.h>

typedef struct lv_gui_point {
    double x, y;
} lv_gui_point;

typedef struct lv_gui_canvas {
    double left, top, side; // pixels
    bool is_hovered, is_clicked;
    lv_gui_point pointer, dragged; // since the last pass
    double wheel;
} lv_gui_canvas;

// As large as its frame has room for, less a line of text.
lv_gui_canvas lv_gui_begin_canvas(void);
void lv_gui_end_canvas(void);

// `texture` is GL's name.
void lv_gui_canvas_image(const lv_gui_canvas *canvas, unsigned texture, lv_gui_point from, lv_gui_point to);

// A dot and its name. The name is left out if it would cover an earlier one.
void lv_gui_canvas_place(const lv_gui_canvas *canvas, lv_gui_point at, const char *name, bool is_bright);

// Degrees clockwise from straight up.
void lv_gui_canvas_arrow(const lv_gui_canvas *canvas, lv_gui_point at, double heading);
