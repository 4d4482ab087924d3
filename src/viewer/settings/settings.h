// The user's preferences for the window, stored in settings.json.
//
//     lv_user_settings_load(&settings, lv_config_path("settings.json"), log);
//     settings.zoom = 1.5;
//     ok = lv_user_settings_save(&settings, LV_USER_ZOOM, &err);
//     lv_user_settings_free(&settings);
#pragma once

#include "os/path.h"
#include "viewer/keys.h"
#include "visibility/quality.h"

#define LV_MIN_ZOOM 0.5
#define LV_MAX_ZOOM 4.0

enum { LV_MAX_RECENT = 12 };

typedef struct lv_user_settings {
    char *path; // may be NULL
    bool has_sidebar;
    double zoom;               // of the panels
    const lv_quality *quality; // NULL to suit the machine
    lv_keys keys;
    lv_paths recent; // paths of worlds, newest first
} lv_user_settings;

// Takes ownership of the path. A setting that cannot be read gets its default, with a warning.
void lv_user_settings_load(lv_user_settings *settings, char *path, lv_log log);
void lv_user_settings_free(lv_user_settings *settings);

typedef enum lv_user_setting { LV_USER_SIDEBAR, LV_USER_ZOOM, LV_USER_QUALITY, LV_USER_KEYS } lv_user_setting;

// Writes one setting, and leaves the rest of the file as it is.
bool lv_user_settings_save(const lv_user_settings *settings, lv_user_setting which, lv_error *err);

// Moves a world to the front of the recent list, and writes that list.
bool lv_user_settings_remember(lv_user_settings *settings, const char *world, lv_error *err);
