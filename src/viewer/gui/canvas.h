// Drawing by position: a square widget for a map, and labels over the 3D view. The coordinates of both run from 0 to 1,
// rightwards and downwards.
#pragma once

#include <stdbool.h>

typedef struct lv_gui_point {
    double x, y;
} lv_gui_point;

typedef struct lv_gui_canvas {
    double left, top, side; // pixels
    bool is_hovered, is_clicked;
    lv_gui_point pointer, dragged; // `dragged` and `wheel` are since the last pass
    double wheel;
} lv_gui_canvas;

// The canvas fills the available space, less one line of text.
lv_gui_canvas lv_gui_begin_canvas(void);
void lv_gui_end_canvas(void);

// `texture` is a GL texture name.
void lv_gui_canvas_image(const lv_gui_canvas *canvas, unsigned texture, lv_gui_point from, lv_gui_point to);

// Draws a dot and its name. The name is left out if it would cover an earlier one.
void lv_gui_canvas_place(const lv_gui_canvas *canvas, lv_gui_point at, const char *name, bool is_bright);

// Tints a convex quadrilateral, to mark it as changed.
void lv_gui_canvas_mark(const lv_gui_canvas *canvas, const lv_gui_point corners[4]);

// `heading` is in degrees clockwise from straight up.
void lv_gui_canvas_arrow(const lv_gui_canvas *canvas, lv_gui_point at, double heading);

// Writes text just above a point of the window, behind the panels. It is left out if it would cover an earlier label.
void lv_gui_view_label(lv_gui_point at, const char *text, bool is_bright);

// Writes text in the window's bottom right corner, over the panels.
void lv_gui_view_credit(const char *text);
