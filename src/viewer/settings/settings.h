// How the user likes the window, in settings.json.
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
    lv_paths recent; // worlds, the latest first
} lv_user_settings;

// Takes over the path. Whatever cannot be read has its default, and costs a warning.
void lv_user_settings_load(lv_user_settings *settings, char *path, lv_log log);
void lv_user_settings_free(lv_user_settings *settings);

typedef enum lv_user_setting { LV_USER_SIDEBAR, LV_USER_ZOOM, LV_USER_QUALITY, LV_USER_KEYS } lv_user_setting;

// Stores the one, as it is now.
bool lv_user_settings_save(const lv_user_settings *settings, lv_user_setting which, lv_error *err);

// Puts a world at the head of the recent ones, and stores them.
bool lv_user_settings_remember(lv_user_settings *settings, const char *world, lv_error *err);
