// The light, fog and sky at one time of day. Colours are RGB from 0 to 1.
#pragma once

#include "model/model.h"

typedef struct lv_time_of_day {
    double time; // the fraction of the day that has passed: 0.5 is noon
    long day;    // days since the start of the game's calendar; selects a dat world's weather
    int date;    // the day of the year, from 1, for the sun over real land. Zero means LV_DEFAULT_DATE
} lv_time_of_day;

enum { LV_DEFAULT_DATE = 80 }; // 21 March

// 15:00, when the sun shows the terrain's relief, on a day that is sunny in the game's own files.
#define LV_DEFAULT_TIME_OF_DAY ((lv_time_of_day){15.0 / 24, 3639})

enum { LV_MAX_SKY_OBJECTS = 32 }; // visible at once

// A dome, a sun, clouds or rain: a model that is centred on the eye and is not fogged.
typedef struct lv_sky_object {
    lv_model_id model;
    lv_quat rotation;
    double height;        // of the model's origin, in metres
    bool is_above_eye;    // `height` is measured from the eye rather than from sea level
    bool is_over_terrain; // drawn in front of the terrain rather than behind it
    lv_vec2 scroll;       // the velocity of its texture, in repeats a second
    double opacity;       // multiplies the material's opacity
    double glow;          // replaces the material's glow, unless negative
    double sun_fraction;  // the fraction of the sunlight that lights the model
} lv_sky_object;

typedef struct lv_daylight {
    lv_vec3 sun;        // the unit vector towards the sun, or at night towards the moon
    lv_vec3 sun_colour; // multiplied by the brightness
    lv_vec3 ambient;
    lv_vec3 terrain_ambient; // the terrain's ambient light; with the built-in sky, the light that the terrain reflects
    lv_vec3 fog_colour;
    double fog_start, fog_end; // metres: the game's own range. Both zero for none

    // For a terrain with a sky of its own.
    size_t object_count;
    lv_sky_object objects[LV_MAX_SKY_OBJECTS];

    // For the built-in sky.
    lv_vec3 zenith;
    lv_vec3 tint; // of clouds and sea
} lv_daylight;

// The built-in sky, for a world that has none of its own. The sun rises at 06:00 and sets at 18:00.
void lv_daylight_built_in(double time, lv_daylight *light);

// The same sky, with the sun where it really is at this latitude, date and local solar time. `north` is the heading of
// true north.
void lv_daylight_on_globe(lv_time_of_day time_of_day, double latitude, double north, lv_daylight *light);

// These convert a date to and from a day of a year of 365 days, in which 29 February counts as 1 March. The first
// returns 0 for a date that does not exist.
int lv_date_of(int year, int month, int day);
void lv_date_split(int date, int *month, int *day);
