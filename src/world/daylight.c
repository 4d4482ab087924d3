#include "world/daylight.h"

// Degrees.
#define NOON_PITCH 52.326 // puts the sun 37 degrees high at 15:00
#define AZIMUTH_PER_HOUR 16.0

// Keyframes by ascending sun elevation. `sun` and `ambient` are linear light; the rest are display colours.
static const struct {
    double pitch;
    lv_vec3 sun, ambient, bounce, haze, zenith, tint;
} KEYFRAMES[] = {
    {-14,
     {0.09, 0.12, 0.22},
     {0.04, 0.06, 0.15},
     {0.02, 0.03, 0.06},
     {0.1, 0.14, 0.25},
     {0.02, 0.04, 0.12},
     {0.2, 0.25, 0.38}},
    {0, {0, 0, 0}, {0.3, 0.27, 0.44}, {0.16, 0.12, 0.13}, {0.84, 0.6, 0.5}, {0.17, 0.25, 0.5}, {0.8, 0.62, 0.62}},
    {4,
     {2.3, 0.95, 0.3},
     {0.33, 0.31, 0.47},
     {0.22, 0.16, 0.13},
     {0.93, 0.72, 0.56},
     {0.2, 0.34, 0.62},
     {0.96, 0.78, 0.7}},
    {11,
     {2.1, 1.35, 0.65},
     {0.29, 0.32, 0.47},
     {0.22, 0.19, 0.14},
     {0.9, 0.82, 0.74},
     {0.22, 0.41, 0.74},
     {1, 0.92, 0.85}},
    {25, {1.3, 1.14, 0.9}, {0.25, 0.32, 0.46}, {0.21, 0.2, 0.15}, {0.76, 0.84, 0.92}, {0.22, 0.45, 0.82}, {1, 1, 1}},
};

// `pitch` is the sun's elevation. `heading` is that of the sun, or of the moon while the sun is down.
static void light_from(double heading, double pitch, lv_daylight *light) {
    size_t next = 1;
    while (next + 1 < LV_COUNT(KEYFRAMES) && KEYFRAMES[next].pitch < pitch)
        next++;
    const size_t previous = next - 1;
    const double t =
        lv_clamp((pitch - KEYFRAMES[previous].pitch) / (KEYFRAMES[next].pitch - KEYFRAMES[previous].pitch), 0, 1);
    *light = (lv_daylight){
        .sun = lv_vec3_direction(heading, fabs(pitch)),
        .sun_colour = lv_vec3_lerp(KEYFRAMES[previous].sun, KEYFRAMES[next].sun, t),
        .ambient = lv_vec3_lerp(KEYFRAMES[previous].ambient, KEYFRAMES[next].ambient, t),
        .terrain_ambient = lv_vec3_lerp(KEYFRAMES[previous].bounce, KEYFRAMES[next].bounce, t),
        .fog_colour = lv_vec3_lerp(KEYFRAMES[previous].haze, KEYFRAMES[next].haze, t),
        .zenith = lv_vec3_lerp(KEYFRAMES[previous].zenith, KEYFRAMES[next].zenith, t),
        .tint = lv_vec3_lerp(KEYFRAMES[previous].tint, KEYFRAMES[next].tint, t),
    };
}

void lv_daylight_built_in(double time, lv_daylight *light) {
    const double hours_past_noon = 24 * time - 12;
    const double pitch = NOON_PITCH * cos(2 * LV_PI * hours_past_noon / 24);
    // The moon follows the sun's path, half a day later.
    const double hours_past_peak = pitch >= 0 ? hours_past_noon : hours_past_noon - copysign(12, hours_past_noon);
    light_from(180 + AZIMUTH_PER_HOUR * hours_past_peak, pitch, light);
}

// Spencer's Fourier series, in radians. It ignores the year, which costs up to 0.3 degrees.
static double declination_on(int date) {
    const double g = 2 * LV_PI * (date - 1) / 365;
    return 0.006918 - 0.399912 * cos(g) + 0.070257 * sin(g) - 0.006758 * cos(2 * g) + 0.000907 * sin(2 * g) -
           0.002697 * cos(3 * g) + 0.00148 * sin(3 * g);
}

// The moon is always full, and so opposite the sun.
void lv_daylight_on_globe(lv_time_of_day time_of_day, double latitude, double north, lv_daylight *light) {
    const double declination = declination_on(time_of_day.date ? time_of_day.date : LV_DEFAULT_DATE);
    const double hour_angle = 2 * LV_PI * (time_of_day.time - 0.5), lat = lv_radians(latitude);
    const lv_vec3 sun = {-cos(declination) * sin(hour_angle),
                         cos(lat) * sin(declination) - sin(lat) * cos(declination) * cos(hour_angle),
                         sin(lat) * sin(declination) + cos(lat) * cos(declination) * cos(hour_angle)};
    light_from(north + lv_heading_of(lv_vec3_xy(sun)) + (sun.z < 0 ? 180 : 0), lv_degrees(asin(lv_clamp(sun.z, -1, 1))),
               light);
}

static const int MONTH_LENGTHS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

int lv_date_of(int year, int month, int day) {
    const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (month < 1 || month > 12 || day < 1 || day > MONTH_LENGTHS[month - 1] + (month == 2 && is_leap))
        return 0;
    for (int earlier = 0; earlier + 1 < month; earlier++)
        day += MONTH_LENGTHS[earlier];
    return day;
}

void lv_date_split(int date, int *month, int *day) {
    for (*month = 1, *day = date; *month < 12 && *day > MONTH_LENGTHS[*month - 1]; ++*month)
        *day -= MONTH_LENGTHS[*month - 1];
}
