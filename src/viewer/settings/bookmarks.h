// Views that the user has named. One file, bookmarks.json, holds the bookmarks of every world.
//
// A bookmark of version 1 is migrated as it is read (scene/migrate.h), which needs its world. When the file is written,
// the other worlds' old entries therefore get a "version" of their own. `world` may be NULL if nothing needs migrating.
#pragma once

#include "visibility/camera.h"
#include "world/content_layer.h"
#include "world/world.h"

typedef struct lv_bookmark {
    char name[LV_PLACE_NAME_SIZE];
    lv_vec3 eye;
    double heading, pitch;
    uint32_t room; // the id of the room that the eye is in, or 0
} lv_bookmark;

// The bookmarks of one world. Zero is empty.
typedef struct lv_bookmarks {
    char *path, *key;
    LV_ARRAY(lv_bookmark) list;
} lv_bookmarks;

// Takes ownership of `path`, which may be NULL, and of `key`, the world's key in the file. Anything unreadable is
// skipped with a warning.
void lv_bookmarks_load(lv_bookmarks *bookmarks, const lv_world *world, char *path, char *key, lv_log log);
void lv_bookmarks_free(lv_bookmarks *bookmarks);

// Each updates the file, and reloads the list from it. A number is appended to a name that is already taken.
bool lv_bookmarks_add(lv_bookmarks *bookmarks, const lv_world *world, const lv_bookmark *bookmark, lv_error *err);
bool lv_bookmarks_remove(lv_bookmarks *bookmarks, const lv_world *world, const char *name, lv_error *err);

// Ignores letter case. NULL if there is no such bookmark.
const lv_bookmark *lv_bookmarks_find(const lv_bookmarks *bookmarks, const char *name);
