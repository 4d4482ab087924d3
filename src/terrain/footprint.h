// The ground under a turned rectangle, such as a house's floor.
#pragma once

#include "math/triangle.h"
#include "terrain/heightfield.h"

// A rectangle on the map. Its frame may turn about Z alone, and its height does not count.
typedef struct lv_plot {
    lv_frame frame;
    lv_rect rect; // in the frame
} lv_plot;

static inline lv_vec2 lv_plot_local(const lv_plot *plot, lv_vec2 point) {
    return lv_vec3_xy(lv_frame_local(plot->frame, (lv_vec3){point.x, point.y, plot->frame.origin.z}));
}

static inline lv_rect lv_plot_bounds(const lv_plot *plot) {
    return lv_box_rect(lv_box_place(lv_box_over(plot->rect, 0, 0), plot->frame, 1));
}

enum { LV_PLOT_SIDES = 4 };

// Upright planes, with the plot in front of them all.
void lv_plot_sides(const lv_plot *plot, lv_plane sides[LV_PLOT_SIDES]);

// The box round as much of a triangle as is over or under the plot. It may be empty.
lv_box lv_plot_bounds_of_part(const lv_plot *plot, const lv_triangle *triangle);

// The exact lowest and highest ground in it. False if it has none.
bool lv_plot_heights(const lv_land *land, const lv_plot *plot, double *lowest, double *highest);
