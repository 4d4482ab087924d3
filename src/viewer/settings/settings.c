#include "viewer/settings/settings.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "viewer/settings/config_file.h"

enum { VERSION = 1 };

static const char *const NAMES[] = {
    [LV_USER_SIDEBAR] = "sidebar", [LV_USER_ZOOM] = "zoom", [LV_USER_QUALITY] = "quality", [LV_USER_KEYS] = "keys"};

static void read_keys(lv_user_settings *settings, const json_t *keys, lv_log log) {
    for (lv_action action = 0; action < LV_ACTION_COUNT; action++) {
        const char *name = lv_action_get_info(action)->name;
        const json_t *value = json_object_get(keys, name);
        lv_chord chord;
        if (json_is_string(value) && lv_chord_parse(json_string_value(value), &chord))
            lv_keys_bind(&settings->keys, action, chord);
        else if (value)
            lv_warn(log, "%s: keys.%s: is ignored; it must be a key such as \"Ctrl+G\"", settings->path, name);
    }
}

// Returns NULL, or for an invalid value, a description of a valid one.
static const char *read_setting(lv_user_settings *settings, lv_user_setting which, const json_t *value, lv_log log) {
    switch (which) {
    case LV_USER_SIDEBAR:
        settings->has_sidebar = !json_is_false(value);
        return json_is_boolean(value) ? NULL : "true or false";
    case LV_USER_ZOOM:
        if (json_number_value(value) < LV_MIN_ZOOM || json_number_value(value) > LV_MAX_ZOOM)
            return "a number from 0.5 to 4";
        settings->zoom = json_number_value(value);
        return NULL;
    case LV_USER_QUALITY:
        settings->quality = lv_quality_named(json_string_value(value));
        return settings->quality ? NULL : "low, medium or high";
    default:
        read_keys(settings, value, log);
        return json_is_object(value) ? NULL : "an object";
    }
}

static void read_recent(lv_user_settings *settings, const json_t *list) {
    lv_paths_free(&settings->recent);
    for (size_t i = 0; i < json_array_size(list) && settings->recent.count < LV_MAX_RECENT; i++)
        if (json_is_string(json_array_get(list, i)))
            lv_paths_add(&settings->recent, lv_text_copy(json_string_value(json_array_get(list, i))));
}

void lv_user_settings_load(lv_user_settings *settings, char *path, lv_log log) {
    *settings = (lv_user_settings){.has_sidebar = true, .zoom = 1, .keys = lv_keys_default()};
    settings->path = path;
    lv_error err;
    json_t *root = lv_config_load(path, VERSION, &err);
    if (!root)
        lv_warn(log, "%s; the default settings are used, and the file is left alone", err.message);
    for (lv_user_setting which = 0; which < LV_COUNT(NAMES); which++) {
        const json_t *value = json_object_get(root, NAMES[which]);
        const char *rule = value ? read_setting(settings, which, value, log) : NULL;
        if (rule)
            lv_warn(log, "%s: %s: is ignored; it must be %s", path, NAMES[which], rule);
    }
    read_recent(settings, json_object_get(root, "recent"));
    json_decref(root);
}

void lv_user_settings_free(lv_user_settings *settings) {
    lv_paths_free(&settings->recent);
    free(settings->path);
}

// Writes only the bindings that differ from the defaults, and keeps any for actions that this version does not know.
static json_t *write_keys(const lv_keys *keys, const json_t *stored) {
    json_t *object = json_is_object(stored) ? json_deep_copy(stored) : json_object();
    for (lv_action action = 0; action < LV_ACTION_COUNT; action++) {
        const lv_action_info *info = lv_action_get_info(action);
        const lv_chord_text chord = lv_chord_format(keys->chords[action]);
        if (strcmp(chord.text, info->default_chord) == 0)
            json_object_del(object, info->name);
        else
            json_object_set_new(object, info->name, json_string(chord.text));
    }
    return object;
}

typedef struct change {
    const lv_user_settings *settings;
    lv_user_setting which;
} change;

static bool write_setting(json_t *root, const void *context, lv_error *err) {
    const change *c = context;
    const lv_user_settings *s = c->settings;
    json_t *value = c->which == LV_USER_SIDEBAR   ? json_boolean(s->has_sidebar)
                    : c->which == LV_USER_ZOOM    ? json_real(s->zoom)
                    : c->which == LV_USER_QUALITY ? json_string(s->quality->name)
                                                  : write_keys(&s->keys, json_object_get(root, NAMES[LV_USER_KEYS]));
    return json_object_set_new(root, NAMES[c->which], value) == 0 || lv_out_of_memory(err);
}

bool lv_user_settings_save(const lv_user_settings *settings, lv_user_setting which, lv_error *err) {
    return lv_config_update(settings->path, VERSION, write_setting, &(change){settings, which}, err);
}

typedef struct recent_world {
    lv_user_settings *settings;
    const char *world;
} recent_world;

// A path that is not UTF-8 cannot be stored in JSON, and is left out.
static bool move_to_front(json_t *root, const void *context, lv_error *err) {
    const recent_world *recent = context;
    json_t *list = lv_config_list(root, "recent", err);
    if (list && json_array_insert_new(list, 0, json_string(recent->world)) == 0)
        for (size_t i = json_array_size(list) - 1; i > 0; i--)
            if (json_equal(json_array_get(list, i), json_array_get(list, 0)))
                json_array_remove(list, i);
    while (json_array_size(list) > LV_MAX_RECENT)
        json_array_remove(list, LV_MAX_RECENT);
    read_recent(recent->settings, list);
    return list != NULL;
}

bool lv_user_settings_remember(lv_user_settings *settings, const char *world, lv_error *err) {
    return lv_config_update(settings->path, VERSION, move_to_front, &(recent_world){settings, world}, err);
}
