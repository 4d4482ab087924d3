// A versioned JSON file in the user's configuration folder. Each update rereads the file, so that unknown keys, and
// what another window has stored, are kept. A file that is damaged, or has a later version, is never overwritten.
#pragma once

#include <jansson.h>

#include "core/error.h"

enum { LV_CONFIG_MAX_BYTES = 8 << 20 };

// The path for a file of this name, which the caller frees. NULL if the user has no configuration folder.
char *lv_config_path(const char *name);

// Returns a JSON object, which the caller releases. It holds only the version if there is no file or `path` is NULL.
// `version` is the latest that the caller knows.
json_t *lv_config_load(const char *path, int version, lv_error *err);

// Edits the loaded JSON. Its error need not name the file.
typedef bool lv_config_change(json_t *root, const void *context, lv_error *err);

// Loads the file, calls `change`, and writes the file atomically.
bool lv_config_update(const char *path, int version, lv_config_change *change, const void *context, lv_error *err);

// The array under a key, which is created if it is missing. NULL, with an error, if the key holds anything else.
json_t *lv_config_list(json_t *root, const char *key, lv_error *err);
