// A versioned JSON file in the user's configuration folder. Each change is made to the file as it is then, so that keys
// we do not know, and what another window has stored, are kept. One that is damaged, or newer than we are, is never
// written over.
#pragma once

#include <jansson.h>

#include "core/error.h"

enum { LV_CONFIG_VERSION = 1, LV_CONFIG_MAX_BYTES = 8 << 20 };

// Where the file of that name belongs, for the caller to free. NULL if the user has no such folder.
char *lv_config_path(const char *name);

// An object, for the caller to release. It is empty if there is no file or no path.
json_t *lv_config_load(const char *path, lv_error *err);

// Changes what has been loaded. Its error need not name the file.
typedef bool lv_config_change(json_t *root, const void *context, lv_error *err);

bool lv_config_update(const char *path, lv_config_change *change, const void *context, lv_error *err);

// The list under a key, which is made if it is not there. NULL if something else is.
json_t *lv_config_list(json_t *root, const char *key, lv_error *err);
