// Writing changes into a scene file, and leaving the rest of its text as it is.
#pragma once

#include "scene/object_list.h"

// The text of things that saving has taken out of the file. One that comes back then has its unknown keys again.
// Zero is empty.
typedef struct lv_deleted_object_text {
    lv_hashmap by_id;
    lv_arena arena;
} lv_deleted_object_text;

typedef struct lv_save_request {
    const char *path;
    const lv_object_list *base, *ours; // as the file was last known, and as it should be
    const lv_setting_changes *changes;
    lv_vec2 stretch; // that those make, for its places and holes
    lv_object_registry *registry;
    lv_deleted_object_text *deleted_text;
    const char *encoding; // in which to read the file. It is written as UTF-8
} lv_save_request;

// It reads the file afresh, so what another program has changed stays, as in lv_object_list_merge. The new text is read
// back before it replaces the old, whole or not at all.
bool lv_scene_save_in_place(const lv_save_request *request, lv_error *err);

void lv_deleted_object_text_free(lv_deleted_object_text *deleted_text);
