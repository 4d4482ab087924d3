// Saving changes into a scene file while preserving the rest of its text: comments, layout and unknown keys.
#pragma once

#include "scene/object_list.h"
#include "world/terrain.h"

// The text of the objects that saving has removed from the file, so that an object restored by undo gets its unknown
// keys back. A zeroed struct is empty.
typedef struct lv_deleted_object_text {
    lv_hashmap by_id;
    lv_arena arena;
} lv_deleted_object_text;

typedef struct lv_save_request {
    const char *path;
    const lv_migration *migration; // for a file of version 1, with the terrain that it is for
    const lv_terrain *terrain;
    const lv_object_list *base, *ours; // the objects as last read or saved, and as they should be
    const lv_setting_changes *changes;
    lv_vec2 stretch; // the factors by which `changes` scale the places and holes
    lv_object_registry *registry;
    lv_deleted_object_text *deleted_text;
    const char *encoding; // for reading the file, which is always written as UTF-8
} lv_save_request;

// Reads the file again and merges, so that another program's changes are kept (see lv_object_list_merge). The new text
// is parsed as a check, and then replaces the file atomically.
bool lv_scene_save_in_place(const lv_save_request *request, lv_error *err);

void lv_deleted_object_text_free(lv_deleted_object_text *deleted_text);
