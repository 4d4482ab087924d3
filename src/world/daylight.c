#include "world/daylight.h"

// Degrees.
#define NOON_PITCH 52.326 // which puts the sun at 37 at three o'clock
#define TURN_PER_HOUR 16.0

// By the sun's height, ascending. Sun and ambient are linear light; the rest are as they are shown.
static const struct {
    double pitch;
    lv_vec3 sun, ambient, bounce, haze, zenith, tint;
} KEYS[] = {
    {-14,
     {0.05, 0.07, 0.12},
     {0.02, 0.03, 0.06},
     {0.01, 0.015, 0.025},
     {0.07, 0.09, 0.16},
     {0.01, 0.02, 0.08},
     {0.17, 0.2, 0.3}},
    {0, {0, 0, 0}, {0.15, 0.14, 0.22}, {0.08, 0.06, 0.06}, {0.78, 0.55, 0.45}, {0.16, 0.22, 0.46}, {0.7, 0.56, 0.56}},
    {7,
     {1.3, 0.72, 0.34},
     {0.2, 0.22, 0.33},
     {0.15, 0.12, 0.09},
     {0.88, 0.76, 0.66},
     {0.22, 0.38, 0.7},
     {0.95, 0.84, 0.76}},
    {25, {1.3, 1.14, 0.9}, {0.25, 0.32, 0.46}, {0.21, 0.2, 0.15}, {0.76, 0.84, 0.92}, {0.22, 0.45, 0.82}, {1, 1, 1}},
};

void lv_daylight_built_in(double time, lv_daylight *light) {
    const double hours_past_noon = 24 * time - 12;
    const double pitch = NOON_PITCH * cos(2 * LV_PI * hours_past_noon / 24);
    size_t next = 1;
    while (next + 1 < LV_COUNT(KEYS) && KEYS[next].pitch < pitch)
        next++;
    const size_t last = next - 1;
    const double t = lv_clamp((pitch - KEYS[last].pitch) / (KEYS[next].pitch - KEYS[last].pitch), 0, 1);
    // The moon keeps the sun's path, half a day later.
    const double hours_past_highest = pitch >= 0 ? hours_past_noon : hours_past_noon - copysign(12, hours_past_noon);
    *light = (lv_daylight){
        .sun = lv_vec3_direction(180 + TURN_PER_HOUR * hours_past_highest, fabs(pitch)),
        .sun_colour = lv_vec3_mix(KEYS[last].sun, KEYS[next].sun, t),
        .ambient = lv_vec3_mix(KEYS[last].ambient, KEYS[next].ambient, t),
        .land_ambient = lv_vec3_mix(KEYS[last].bounce, KEYS[next].bounce, t),
        .fog_colour = lv_vec3_mix(KEYS[last].haze, KEYS[next].haze, t),
        .zenith = lv_vec3_mix(KEYS[last].zenith, KEYS[next].zenith, t),
        .tint = lv_vec3_mix(KEYS[last].tint, KEYS[next].tint, t),
    };
}
