// The light, fog and sky of one moment. Colours are red, green and blue from 0 to 1.
#pragma once

#include "model/model.h"

typedef struct lv_time_of_day {
    double time; // the share of the day that has passed: 0.5 is noon
    long day;    // from the start of the game's calendar. It picks a dat world's weather
} lv_time_of_day;

// Three in the afternoon, when the sun shows the land's shape, of a day that is sunny in the game's own files.
#define LV_DEFAULT_TIME_OF_DAY ((lv_time_of_day){15.0 / 24, 3639})

enum { LV_MAX_SKY_OBJECTS = 32 }; // shown at one time

// A dome, a sun, clouds or rain: a model that stands round the eye, and takes no fog.
typedef struct lv_sky_object {
    lv_model_id model;
    lv_quat rotation;
    double height;        // of its origin,
    bool is_above_eye;    // counted from the eye, and not from sea level
    bool is_over_terrain; // it is drawn in front of the land, not behind
    lv_vec2 scroll;       // added to its texture coordinates
    double opacity;       // multiplies its own
    double glow;          // replaces its own, unless negative
    double sun_fraction;  // of the sunlight that it takes
} lv_sky_object;

typedef struct lv_daylight {
    lv_vec3 sun;        // the unit vector towards it, or at night towards the moon
    lv_vec3 sun_colour; // times its brightness
    lv_vec3 ambient;
    lv_vec3 terrain_ambient; // a source's own sky: what land takes instead. Ours: what shines up from the land
    lv_vec3 fog_colour;
    double fog_start, fog_end; // metres: the game's own range. Both zero for none

    // Where the source has a sky of its own.
    size_t object_count;
    lv_sky_object objects[LV_MAX_SKY_OBJECTS];

    // Where it has not.
    lv_vec3 zenith;
    lv_vec3 tint; // of clouds and sea
} lv_daylight;

// For a world that has no sky of its own. The sun rises at six and sets at six.
void lv_daylight_built_in(double time, lv_daylight *light);
