#include "formats/dat/sky.h"

static void read_object(lv_reader *in, bool has_script, lv_dat_sky_object *object) {
    object->begin = lv_read_lenient(in);
    object->end = lv_read_lenient(in);
    object->begin_angle = lv_read_lenient(in);
    object->end_angle = lv_read_lenient(in);
    object->scroll_u = lv_read_lenient(in);
    object->scroll_v = lv_read_lenient(in);
    object->model = lv_read_u32(in);
    object->script = has_script ? lv_read_u32(in) : 0;
    object->flags = lv_read_u32(in);
}

static void read_override(lv_reader *in, lv_dat_sky_change *override) {
    override->object = lv_read_u32(in);
    override->model = lv_read_u32(in);
    override->heading = lv_read_lenient(in);
    override->transparency = lv_read_lenient(in);
    override->luminosity = lv_read_lenient(in);
    override->brightness = lv_read_lenient(in);
}

static void read_keyframe(lv_reader *in, lv_dat_sky_key *key) {
    key->begin = lv_read_lenient(in);
    key->sun_brightness = lv_read_lenient(in);
    key->sun_heading = lv_read_lenient(in);
    key->sun_pitch = lv_read_lenient(in);
    key->sun_colour = lv_read_colour(in);
    key->ambient_brightness = lv_read_lenient(in);
    key->ambient_colour = lv_read_colour(in);
    key->fog_start = lv_read_lenient(in);
    key->fog_end = lv_read_lenient(in);
    key->fog_colour = lv_read_colour(in);
    key->has_fog = lv_read_u32(in) != 0;
    key->change_count = lv_read_u32(in);
    key->changes = lv_read_list(in, &key->change_count, 24, sizeof *key->changes);
    for (uint32_t i = 0; i < key->change_count; i++)
        read_override(in, &key->changes[i]);
}

static void read_day_group(lv_reader *in, bool has_scripts, lv_dat_day_group *group) {
    lv_skip(in, 4);     // a chance, which the game ignores
    lv_skip_string(in); // name
    group->object_count = lv_read_u32(in);
    group->objects = lv_read_list(in, &group->object_count, 32, sizeof *group->objects);
    for (uint32_t i = 0; i < group->object_count; i++)
        read_object(in, has_scripts, &group->objects[i]);
    group->key_count = lv_read_u32(in);
    group->keys = lv_read_list(in, &group->key_count, 48, sizeof *group->keys);
    for (uint32_t i = 0; i < group->key_count; i++)
        read_keyframe(in, &group->keys[i]);
}

lv_dat_sky lv_dat_read_sky(lv_reader *in, bool has_scripts) {
    lv_skip(in, 16); // update intervals
    lv_dat_sky sky = {.group_count = lv_read_u32(in)};
    sky.groups = lv_read_list(in, &sky.group_count, 16, sizeof *sky.groups);
    for (uint32_t i = 0; i < sky.group_count; i++)
        read_day_group(in, has_scripts, &sky.groups[i]);
    return sky;
}
