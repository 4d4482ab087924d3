// The sky section of a Region. Each day group is one kind of day, with its sky objects and its keyframes for light and
// fog. Times are fractions of a day from midnight, and angles are in degrees.
#pragma once

#include "formats/dat/reader.h"

enum { LV_DAT_SKY_OVER_TERRAIN = 0x1, LV_DAT_SKY_RAIN = 0x4, LV_DAT_SKY_AT_EYE_HEIGHT = 0x8 };

typedef struct lv_dat_sky_object {
    float begin, end; // equal if it is always shown
    float begin_angle, end_angle;
    float scroll_u, scroll_v; // texture scrolling per second
    uint32_t model;
    uint32_t flags; // LV_DAT_SKY_*
    uint32_t script;
} lv_dat_sky_object;

// How a keyframe changes one sky object.
typedef struct lv_dat_sky_change {
    uint32_t object; // an index, which may be out of range
    uint32_t model;  // 0 keeps the object's own model
    float heading;
    float transparency, luminosity, brightness; // percentages; negative where unset
} lv_dat_sky_change;

typedef struct lv_dat_sky_key {
    float begin;
    float sun_brightness, sun_heading, sun_pitch;
    lv_rgba sun_colour;
    float ambient_brightness;
    lv_rgba ambient_colour;
    float fog_start, fog_end; // metres
    lv_rgba fog_colour;
    bool has_fog;
    uint32_t change_count;
    lv_dat_sky_change *changes;
} lv_dat_sky_key;

typedef struct lv_dat_day_group {
    uint32_t object_count, key_count;
    lv_dat_sky_object *objects;
    lv_dat_sky_key *keys;
} lv_dat_day_group;

typedef struct lv_dat_sky {
    uint32_t group_count;
    lv_dat_day_group *groups;
} lv_dat_sky;

// In files from August 2012 onwards each sky object also has a particle script. Nothing in the file indicates this.
lv_dat_sky lv_dat_read_sky(lv_reader *in, bool has_scripts);
