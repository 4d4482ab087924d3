// The editor's state, and the operations that commands are built from. It is private to editor/.
#pragma once

#include "editor/drag.h"
#include "editor/editor.h"
#include "editor/history.h"
#include "scene/save_in_place.h"

typedef struct lv_active_drag {
    lv_command *command;      // NULL if there is no drag. It is allocated first, so that ending the drag cannot fail
    lv_scene_object original; // the object as it was when the drag began
    lv_drag motion;
    bool is_off_ground;
} lv_active_drag;

// Everything that is discarded when another world is opened.
typedef struct lv_document {
    lv_object_registry registry; // owns the strings of every object here and in the history
    lv_object_list objects;      // as edited. The world has the same objects in the same order
    lv_object_list saved;        // as last read from or written to the file
    bool has_unsaved_objects;
    lv_deleted_object_text deleted_text;
    lv_history history;

    lv_setting_changes changes;        // the settings that differ from the file
    lv_setting_changes saved_settings; // the value that each of those had at the last save

    char *save_as_path;             // from lv_editor_save_as until that scene is open; otherwise NULL
    lv_object_list save_as_objects; // what was written to it

    lv_pick selection;
    size_t selected;       // the id of the selected scene object, or 0 if the selection is anything else
    lv_vec3 point, normal; // where that object was picked, in model space, so that the pick moves with it

    lv_active_drag drag;
} lv_document;

struct lv_editor {
    lv_collision_world *collision;
    lv_editor_callbacks callbacks;
    unsigned long revision, edits; // as in lv_editor_state
    lv_document doc;
};

static inline lv_world *lv_editor_world(const lv_editor *editor) {
    return editor->collision->world;
}

// Frees the document, and leaves it empty.
void lv_editor_clear(lv_editor *editor);

// Ends any drag, and neither moves the object back nor records the move.
void lv_editor_discard_drag(lv_editor *editor);

// ---- The selection

// The selected object in doc.objects, or NULL.
static inline lv_scene_object *lv_editor_selected(const lv_editor *editor) {
    return lv_object_list_find(&editor->doc.objects, editor->doc.selected);
}

// Fails with the reason if the selection cannot be edited.
bool lv_editor_check_selection(const lv_editor *editor, lv_error *err);

// Does nothing if there is no object with this id.
void lv_editor_select_object(lv_editor *editor, size_t id);

// Brings the selection and has_unsaved_objects up to date with the world.
void lv_editor_refresh(lv_editor *editor);

// ---- Changing objects. A command copies doc.objects, edits the copy, and passes it to lv_editor_apply_objects.

// Replaces the world's objects, and takes ownership of the list, also when it fails. On failure the world is as it was.
// This is the only place where the editor changes the world.
bool lv_editor_set_objects(lv_editor *editor, lv_object_list objects, lv_error *err);

// The same, and then counts an edit and refreshes the selection.
bool lv_editor_apply_objects(lv_editor *editor, lv_object_list objects, lv_error *err);

// Checks that an object can be saved and read back, and interns its strings in the document.
bool lv_editor_validate(lv_editor *editor, lv_scene_object *object, lv_error *err);

// ---- Positions

// The world's instance for an element of doc.objects.
const lv_instance *lv_editor_instance_of(const lv_editor *editor, const lv_scene_object *object);

// lv_world_model_shift for the selected object at `object`'s heading. Zero if `object` is not a copy of that one.
lv_vec3 lv_editor_model_shift(const lv_editor *editor, const lv_scene_object *object);

// Where the selected object stands, in numbers even if the scene gives its position as text.
lv_site lv_editor_selected_site(const lv_editor *editor);

// Sets an object's position to a site. Where rooms overlap, coordinates cannot tell them apart, so the position is then
// written as a /loc line.
bool lv_editor_place(lv_editor *editor, lv_scene_object *object, lv_site site, lv_error *err);
