#include "layers/dat/sky.h"

#include "core/hash.h"
#include "layers/dat/models.h"

#define MIN_AMBIENT 0.2
// Objects, but not terrain, add this fraction of the sun's brightness to their ambient light.
#define SUN_IN_AMBIENT 0.2
#define RAIN_HEIGHT (-120.0) // metres
#define MAX_BRIGHTNESS 100.0 // stops a corrupt value from becoming infinite

// What the game uses for a day that has no keys.
static const lv_dat_sky_key DEFAULT_KEY = {.sun_brightness = 0.94F,
                                           .sun_heading = 90,
                                           .sun_pitch = 58,
                                           .sun_colour = {255, 255, 255, 255},
                                           .ambient_brightness = 0.3F,
                                           .ambient_colour = {255, 255, 255, 255},
                                           .fog_colour = {195, 200, 220, 255}};

// The keyframes on either side of a time, and the interpolation factor between them.
typedef struct key_span {
    const lv_dat_sky_key *last, *next;
    double t;
} key_span;

uint32_t lv_dat_day_group_of(long day, uint32_t group_count) {
    const uint32_t hash = 0x6A42FDB2U * (uint32_t)day - 0x7541E9AEU;
    return lv_hash_pick(hash, group_count);
}

static key_span span_at(const lv_dat_day_group *group, double time) {
    if (!group->key_count)
        return (key_span){&DEFAULT_KEY, &DEFAULT_KEY, 0};
    uint32_t last = 0;
    while (last + 1 < group->key_count && group->keys[last + 1].begin <= time)
        last++;
    const bool wraps = last + 1 == group->key_count;
    const double from = group->keys[last].begin, to = wraps ? 1 : group->keys[last + 1].begin;
    return (key_span){&group->keys[last], &group->keys[wraps ? 0 : last + 1],
                      to > from ? lv_clamp((time - from) / (to - from), 0, 1) : 0};
}

static lv_vec3 lerp_colours(lv_rgba a, lv_rgba b, double t) {
    return lv_vec3_lerp(lv_rgba_fractions(a), lv_rgba_fractions(b), t);
}

static void light_at(key_span span, lv_daylight *light) {
    const lv_dat_sky_key *a = span.last, *b = span.next;
    const double sun = lv_clamp(lv_lerp(a->sun_brightness, b->sun_brightness, span.t), 0, MAX_BRIGHTNESS);
    const double ambient =
        lv_clamp(lv_lerp(a->ambient_brightness, b->ambient_brightness, span.t), MIN_AMBIENT, MAX_BRIGHTNESS);
    const lv_vec3 ambient_colour = lerp_colours(a->ambient_colour, b->ambient_colour, span.t);
    *light = (lv_daylight){
        .sun = lv_vec3_direction(lv_lerp(a->sun_heading, b->sun_heading, span.t),
                                 lv_lerp(a->sun_pitch, b->sun_pitch, span.t)),
        .sun_colour = lv_vec3_scale(lerp_colours(a->sun_colour, b->sun_colour, span.t), sun),
        .ambient = lv_vec3_scale(ambient_colour, ambient + SUN_IN_AMBIENT * sun),
        .terrain_ambient = lv_vec3_scale(ambient_colour, ambient),
        .fog_colour = lerp_colours(a->fog_colour, b->fog_colour, span.t),
    };
    if (a->has_fog && b->has_fog) {
        light->fog_start = lv_lerp(a->fog_start, b->fog_start, span.t);
        light->fog_end = lv_lerp(a->fog_end, b->fog_end, span.t);
    }
}

static const lv_dat_sky_change *change_of(const lv_dat_sky_key *key, uint32_t object) {
    static const lv_dat_sky_change none = {.transparency = -1, .luminosity = -1, .brightness = -1};
    for (uint32_t i = 0; i < key->change_count; i++)
        if (key->changes[i].object == object)
            return &key->changes[i];
    return &none;
}

// Interpolates two percentages to a fraction. A percentage below `min` is unset: if `last` is, the result is `unset`,
// and if `next` is, `last` is held.
static double lerp_percentage(double last, double next, double t, double min, double unset) {
    return last < min ? unset : lv_clamp(lv_lerp(last, next < min ? last : next, t) / 100, 0, 1);
}

// How far an object is through its time in the sky. The result is outside 0..1 when the object is not shown.
static double progress_of(const lv_dat_sky_object *object, double time) {
    if (object->begin == object->end)
        return 0;
    const bool crosses_midnight = object->end < object->begin;
    const double since = time - object->begin + (crosses_midnight && time < object->begin);
    return since / (object->end - object->begin + (double)crosses_midnight);
}

static void add_object(const lv_dat_sky_object *object, uint32_t index, key_span span, double time,
                       lv_daylight *light) {
    // The game takes a luminosity or brightness of zero as unset, but not a transparency.
    const double above_zero = 1e-9;
    const lv_dat_sky_change *last = change_of(span.last, index), *next = change_of(span.next, index);
    const double progress = progress_of(object, time);
    const uint32_t model = last->model ? last->model : progress >= 0 && progress <= 1 ? object->model : 0;
    const double angle = lv_lerp(object->begin_angle, object->end_angle, lv_clamp(progress, 0, 1));
    const bool is_rain = object->flags & LV_DAT_SKY_RAIN,
               follows_eye = is_rain && object->flags & LV_DAT_SKY_AT_EYE_HEIGHT;
    const lv_sky_object sky_object = {
        .model = lv_dat_model_id(model, LV_DAT_AS_OBJECT),
        .rotation =
            lv_quat_multiply(lv_quat_from_axis_angle((lv_vec3){0, 1, 0}, -angle), lv_quat_heading(last->heading)),
        .height = is_rain && !follows_eye ? RAIN_HEIGHT : 0,
        .is_above_eye = follows_eye,
        .is_over_terrain = object->flags & LV_DAT_SKY_OVER_TERRAIN,
        .scroll = {object->scroll_u, object->scroll_v},
        .opacity = 1 - lerp_percentage(last->transparency, next->transparency, span.t, 0, 0),
        .glow = lerp_percentage(last->luminosity, next->luminosity, span.t, above_zero, -1),
        .sun_fraction = lerp_percentage(last->brightness, next->brightness, span.t, above_zero, 1),
    };
    if (model && sky_object.opacity > 0)
        light->objects[light->object_count++] = sky_object;
}

void lv_dat_daylight(const lv_dat_sky *sky, lv_time_of_day time_of_day, lv_daylight *light) {
    const lv_dat_day_group *group = &sky->groups[lv_dat_day_group_of(time_of_day.day, sky->group_count)];
    const key_span span = span_at(group, time_of_day.time);
    light_at(span, light);
    for (uint32_t i = 0; i < group->object_count && light->object_count < LV_MAX_SKY_OBJECTS; i++)
        add_object(&group->objects[i], i, span, time_of_day.time, light);
}
