// Views that the user has named. One file, bookmarks.json, holds the bookmarks of every world.
#pragma once

#include "visibility/camera.h"
#include "world/content_layer.h"

typedef struct lv_bookmark {
    char name[LV_PLACE_NAME_SIZE];
    lv_vec3 eye;
    double heading, pitch;
    uint32_t room; // the id of the room that the eye is in, or 0
} lv_bookmark;

// The bookmarks of one world. Zero is empty.
typedef struct lv_bookmarks {
    char *path, *world;
    LV_ARRAY(lv_bookmark) list;
} lv_bookmarks;

// Takes ownership of `path`, which may be NULL, and of `world`, the world's key in the file. Anything unreadable is
// skipped with a warning.
void lv_bookmarks_load(lv_bookmarks *bookmarks, char *path, char *world, lv_log log);
void lv_bookmarks_free(lv_bookmarks *bookmarks);

// Each updates the file, and reloads the list from it. A number is appended to a name that is already taken.
bool lv_bookmarks_add(lv_bookmarks *bookmarks, const lv_bookmark *bookmark, lv_error *err);
bool lv_bookmarks_remove(lv_bookmarks *bookmarks, const char *name, lv_error *err);

// Ignores letter case. NULL if there is no such bookmark.
const lv_bookmark *lv_bookmarks_find(const lv_bookmarks *bookmarks, const char *name);
