// What an editor holds. Only editor.c and the files of this folder see it.
#pragma once

#include "editor/drag.h"
#include "editor/editor.h"
#include "editor/history.h"
#include "scene/save_in_place.h"

// All that is forgotten with a world.
typedef struct lv_document {
    lv_object_registry registry;
    lv_object_list saved, objects; // the world has the second, in its order
    lv_history history;
    lv_deleted_object_text deleted_text;
    bool has_unsaved_objects;
    lv_setting_changes changes, saved_settings; // the second has what each was when it was last saved

    char *save_as_path;             // of a scene that it has been saved as, until that is open,
    lv_object_list save_as_objects; // and what went into that

    lv_pick selection;
    size_t selected;       // its id, if the scene places it. Then the pick is made from the next two,
    lv_vec3 point, normal; // which are in its model's space

    lv_scene_object held; // as it was when the drag began. It has no id without one
    lv_drag drag;
    bool is_off_ground;
} lv_document;

struct lv_editor {
    lv_collision_world *collision;
    lv_editor_callbacks callbacks;
    unsigned long revision, edits;
    lv_document doc;
};

// Gives the world these things, and takes them over, also when it fails. Nothing else changes the world.
bool lv_editor_set_objects(lv_editor *editor, lv_object_list objects, lv_error *err);

// After the world or the selection has changed.
void lv_editor_refresh(lv_editor *editor);

void lv_editor_clear(lv_editor *editor);

// Makes or unmakes a change of scale, without a trace in the history.
bool lv_editor_take_rescaling(lv_editor *editor, const lv_rescaling *rescaling, bool is_forth, lv_error *err);
