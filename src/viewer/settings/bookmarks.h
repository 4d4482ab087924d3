// Views that the user has named, in bookmarks.json. That holds those of every world.
#pragma once

#include "visibility/camera.h"
#include "world/content_layer.h"

typedef struct lv_bookmark {
    char name[LV_PLACE_NAME_SIZE];
    lv_vec3 eye;
    double heading, pitch;
    uint32_t room; // the id of the one that the eye is in, or 0
} lv_bookmark;

// Those of one world. Zero is none.
typedef struct lv_bookmarks {
    char *path, *world;
    LV_ARRAY(lv_bookmark) list;
} lv_bookmarks;

// Takes over the file's path, which may be NULL, and what stands for the world in it. What cannot be read costs a
// warning.
void lv_bookmarks_load(lv_bookmarks *bookmarks, char *path, char *world, lv_log log);
void lv_bookmarks_free(lv_bookmarks *bookmarks);

// Each changes the file, and reads the list from it again. A name that is taken gets a number.
bool lv_bookmarks_add(lv_bookmarks *bookmarks, const lv_bookmark *bookmark, lv_error *err);
bool lv_bookmarks_remove(lv_bookmarks *bookmarks, const char *name, lv_error *err);

// In any letter case. NULL if there is none.
const lv_bookmark *lv_bookmarks_find(const lv_bookmarks *bookmarks, const char *name);
