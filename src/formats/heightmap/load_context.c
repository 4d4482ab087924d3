#include "formats/heightmap/load_context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"

// WGS 84.
#define EQUATORIAL_RADIUS 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3

#define LARGEST_DEGREE_CELL 0.01

void lv_reading_assume(lv_reading *r, const char *format, ...) {
    char guess[LV_ASSUMED_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(guess, sizeof guess, format, args);
    va_end(args);
    lv_text_append(r->assumed, sizeof r->assumed, *r->assumed ? "; " : "");
    lv_text_append(r->assumed, sizeof r->assumed, guess);
}

bool lv_reading_add_void(lv_reading *r, size_t sample) {
    if (!r->voids)
        r->voids = calloc(lv_raster_area(&r->raster), 1);
    if (!r->voids)
        return false;
    r->void_count += !r->voids[sample];
    r->voids[sample] = true;
    return true;
}

void lv_reading_set_degrees(lv_reading *r, lv_vec2 cell, double latitude) {
    const double sine = sin(lv_radians(latitude)), w = 1 - ECCENTRICITY_SQUARED * sine * sine;
    r->cell.x = lv_radians(cell.x) * EQUATORIAL_RADIUS * cos(lv_radians(latitude)) / sqrt(w);
    r->cell.y = lv_radians(cell.y) * EQUATORIAL_RADIUS * (1 - ECCENTRICITY_SQUARED) / (w * sqrt(w));
    if (r->options->cell_size.x == 0)
        lv_reading_assume(r, "cells of %g x %g degrees are measured at latitude %.4g (--cell-size)", cell.x, cell.y,
                          latitude);
}

bool lv_looks_like_degrees(lv_vec2 cell, lv_rect bounds) {
    const lv_rect earth = lv_rect_grow((lv_rect){{-180, -90}, {360, 90}}, LARGEST_DEGREE_CELL);
    return lv_max(cell.x, cell.y) < LARGEST_DEGREE_CELL && lv_rect_holds(earth, bounds.min) &&
           lv_rect_holds(earth, bounds.max);
}
