// The measuring tool: the points that the user has clicked, and the ground between them.
#pragma once

#include "visibility/debug_draw.h"
#include "world/profile.h"

// A zeroed measurement is off, and has no points.
typedef struct lv_measurement {
    bool is_on;               // a click adds a point
    LV_ARRAY(lv_vec3) points; // in world space, on whatever was clicked
    lv_ground_profile profile;
    unsigned long revision; // the session's, when the profile was made
} lv_measurement;

// Between the points themselves, which may be on a roof or in a room.
typedef struct lv_measured {
    double distance, straight; // level metres, and metres through the air, from point to point
    double rise;               // from the first to the last
    double slope;              // degrees: that rise over that distance
} lv_measured;

lv_measured lv_measurement_totals(const lv_measurement *m);

// Makes the profile again, after the points or the world have changed. On failure it is empty.
bool lv_measurement_update(lv_measurement *m, const lv_world *world, lv_error *err);

// Adds the pins, and the line on the ground. False when memory ran out.
bool lv_measurement_outline(const lv_measurement *m, const lv_world *world, lv_debug_lines *lines);

// Also turns it off.
void lv_measurement_free(lv_measurement *m);
