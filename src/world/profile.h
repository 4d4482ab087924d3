// The profile of the ground along a line, in world space. It has a point at each bend of the line, and wherever the
// line crosses an edge of a triangle or a cutout, so straight lines between its points are the true ground.
//
//     lv_ground_profile profile = {0};
//     if (lv_ground_profile_add_line(&profile, world, (lv_vec2[]){{10, 10}, {400, 90}}, 2, &err))
//         printf("%f m up\n", profile.ascent);
//     lv_ground_profile_free(&profile);
#pragma once

#include <stdio.h>

#include "world/world.h"

enum { LV_MAX_PROFILE_POINTS = 1 << 24 };

typedef struct lv_ground_profile_point {
    double distance;  // level metres from the start
    lv_vec3 position; // z is NaN where there is no ground. Every gap in the ground has such a point
} lv_ground_profile_point;

// A zeroed profile is empty.
typedef struct lv_ground_profile {
    LV_ARRAY(lv_ground_profile_point) points;
    double length;                         // level metres
    double ground_length, ascent, descent; // metres, over the parts that have ground. None is negative
    double gap_length;                     // level metres that have none
} lv_ground_profile;

// Appends a line through some points. The way from the end of an earlier line to its start counts for nothing.
bool lv_ground_profile_add_line(lv_ground_profile *profile, const lv_world *world, const lv_vec2 *bends, size_t count,
                                lv_error *err);

#define LV_PROFILE_COLUMNS "distance,x,y,z\n"

// Writes a table with those columns.
void lv_ground_profile_write(const lv_ground_profile *profile, FILE *stream);

void lv_ground_profile_free(lv_ground_profile *profile);
