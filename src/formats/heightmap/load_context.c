#include "formats/heightmap/load_context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"

// WGS 84.
#define EQUATORIAL_RADIUS 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3

// A cell size with no unit is taken as degrees only if it is below this.
#define MAX_DEGREE_CELL 0.01

void lv_load_context_assume(lv_load_context *load, const char *format, ...) {
    char guess[LV_ASSUMED_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(guess, sizeof guess, format, args);
    va_end(args);
    lv_text_append(load->assumed, sizeof load->assumed, *load->assumed ? "; " : "");
    lv_text_append(load->assumed, sizeof load->assumed, guess);
}

bool lv_load_context_add_void(lv_load_context *load, size_t sample) {
    if (!load->voids)
        load->voids = calloc(lv_raster_area(&load->raster), 1);
    if (!load->voids)
        return false;
    load->void_count += !load->voids[sample];
    load->voids[sample] = true;
    return true;
}

void lv_load_context_set_degrees(lv_load_context *load, lv_vec2 cell, double latitude) {
    // A degree's length follows from the ellipsoid's radii of curvature: prime vertical for x, and meridional for y.
    const double sine = sin(lv_radians(latitude)), w = 1 - ECCENTRICITY_SQUARED * sine * sine;
    load->cell.x = lv_radians(cell.x) * EQUATORIAL_RADIUS * cos(lv_radians(latitude)) / sqrt(w);
    load->cell.y = lv_radians(cell.y) * EQUATORIAL_RADIUS * (1 - ECCENTRICITY_SQUARED) / (w * sqrt(w));
    if (load->options.cell_size.x == 0)
        lv_load_context_assume(load, "cells of %g x %g degrees are measured at latitude %.4g (--cell-size)", cell.x,
                               cell.y, latitude);
}

bool lv_looks_like_degrees(lv_vec2 cell, lv_rect bounds) {
    const lv_rect earth = lv_rect_grow((lv_rect){{-180, -90}, {360, 90}}, MAX_DEGREE_CELL);
    return lv_max(cell.x, cell.y) < MAX_DEGREE_CELL && lv_rect_contains(earth, bounds.min) &&
           lv_rect_contains(earth, bounds.max);
}
