// The editor's state, and the operations that commands are built from. It is private to editor/.
#pragma once

#include "editor/drag.h"
#include "editor/editor.h"
#include "editor/history.h"
#include "scene/save_in_place.h"

// A turn about a vertical axis, then a move over the ground, then a change of height.
typedef struct lv_move {
    lv_vec2 pivot;
    double turn; // degrees clockwise
    lv_vec2 shift;
    double rise;
} lv_move;

// An object as it was before a move.
typedef struct lv_moved_object {
    lv_scene_object object;
    lv_site site;  // a road has none
    double height; // of its origin, even if it stands on the ground
} lv_moved_object;

typedef LV_ARRAY(lv_moved_object) lv_moved_objects;

typedef struct lv_active_drag {
    lv_command *command; // NULL if there is no drag. It is allocated first, so that ending the drag cannot fail
    bool is_placing;     // the command adds the selected object, and the members below are unused
    lv_moved_objects originals;
    lv_handle handle;
    lv_vec3 centre; // of the selection when the drag began
    lv_drag motion;
    double first_value; // where the first ray met an arrow or the ring, in metres or degrees. NaN before that
    double wheel_turn;  // degrees, from lv_editor_rotate
    lv_move move;
    bool is_off_ground;
} lv_active_drag;

// Everything that is discarded when another world is opened.
typedef struct lv_document {
    lv_object_registry registry; // owns the strings of every object here and in the history
    lv_object_list objects;      // as edited. The world has the same objects in the same order
    lv_hashmap by_id;            // the elements of `objects`
    lv_object_list saved;        // as last read from or written to the file
    bool has_unsaved_objects;
    lv_deleted_object_text deleted_text;
    lv_history history;

    lv_setting_changes changes;        // the settings that differ from the file
    lv_setting_changes saved_settings; // the value that each of those had at the last save

    char *save_as_path;             // from lv_editor_save_as until that scene is open; otherwise NULL
    lv_object_list save_as_objects; // what was written to it

    lv_pick selection;
    size_t selected;         // the id of the selected scene object, or 0 if the selection is anything else
    lv_vec3 point, normal;   // where that object was picked, in model space, so that the pick moves with it
    LV_ARRAY(size_t) others; // the ids of the objects that are selected besides
    size_t selected_point;   // as in lv_editor_state

    lv_active_drag drag;
    double preview_heading; // that the last preview had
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

// Ends any drag, and neither moves the objects back nor records the move.
void lv_editor_discard_drag(lv_editor *editor);

// Ends any drag, and takes it back in doc.objects but not in the world, which is being replaced. doc.by_id is then out
// of date.
void lv_editor_abandon_drag(lv_editor *editor);

// The element of doc.objects with this id, or NULL.
static inline lv_scene_object *lv_editor_find(const lv_editor *editor, size_t id) {
    return lv_hashmap_get(&editor->doc.by_id, id);
}

// ---- The selection

// The latest object to be selected, or NULL.
static inline lv_scene_object *lv_editor_selected(const lv_editor *editor) {
    return lv_editor_find(editor, editor->doc.selected);
}

// Fails with the reason if the selection cannot be edited.
bool lv_editor_check_selection(const lv_editor *editor, lv_error *err);

// Fills in an empty list with copies of the selected objects, the latest first. The caller frees it even on failure.
bool lv_editor_copy_selection(const lv_editor *editor, lv_object_list *selection, lv_error *err);

// Selects those of the objects that still exist. Does nothing if none does.
void lv_editor_select_objects(lv_editor *editor, const lv_scene_object *objects, size_t count);

// The mean position of the selected objects and of the points of the selected roads.
lv_vec3 lv_editor_selection_centre(const lv_editor *editor);

// Brings the selection and has_unsaved_objects up to date with the world.
void lv_editor_refresh(lv_editor *editor);

// ---- Changing objects. These are the only ways in which the editor changes the world. On failure it is as it was.

// Replaces all objects, and takes ownership of the list, also when it fails.
bool lv_editor_set_objects(lv_editor *editor, lv_object_list objects, lv_error *err);

// The same, and then counts an edit and refreshes the selection. A command that adds or removes objects copies
// doc.objects, edits the copy, and passes it to this.
bool lv_editor_apply_objects(lv_editor *editor, lv_object_list objects, lv_error *err);

// Gives each object that has the id of one of `wanted` its fields, counts an edit and refreshes the selection. The cost
// does not depend on the number of other objects.
bool lv_editor_update_objects(lv_editor *editor, const lv_scene_object *wanted, size_t count, lv_error *err);

// Checks that an object can be saved and read back, and interns its strings in the document.
bool lv_editor_validate(lv_editor *editor, lv_scene_object *object, lv_error *err);

// ---- Commands that other edits are made of

// A command for a change that the selected objects are about to undergo. NULL when memory ran out.
lv_command *lv_change_command_new(lv_editor *editor);

// Takes the objects as they are now for the command's result. Returns true if any has changed.
bool lv_change_command_finish(lv_command *command);

// Validates the objects, and changes them as one undo step. Takes ownership of the list, which has the selection's
// order.
bool lv_editor_change_selection(lv_editor *editor, lv_object_list wanted, lv_error *err);

// Gives the objects new ids, and adds them as one undo step.
bool lv_editor_add_objects(lv_editor *editor, lv_scene_object *objects, size_t count, lv_error *err);

// Adds a new building or object at a site and selects it. Returns the command that has done so, which has not been
// recorded. NULL if it failed, or if the model is missing or damaged.
lv_command *lv_editor_insert_model(lv_editor *editor, lv_kind kind, const char *model, lv_site site, lv_error *err);

// ---- Positions

// The world's instance for an element of doc.objects that is not a road.
const lv_instance *lv_editor_instance_of(const lv_editor *editor, const lv_scene_object *object);

// Sets an object's position to a site. Where rooms overlap, coordinates cannot tell them apart, so the position is then
// written as a /loc line.
bool lv_editor_place(lv_editor *editor, lv_scene_object *object, lv_site site, lv_error *err);

// Fills in an empty list with the selected objects as they stand, the latest first. The caller frees it even on
// failure.
bool lv_editor_list_moved(const lv_editor *editor, lv_moved_objects *originals, lv_error *err);

// The ground over which these objects move; see drag.h.
const lv_heightfield *lv_editor_ground_for(const lv_editor *editor, const lv_moved_objects *originals);

// Fills in an empty list with moved copies of the objects. One that would have no ground or floor stays where it is.
// The caller frees the list even on failure.
bool lv_editor_move_copies(lv_editor *editor, const lv_moved_objects *originals, const lv_move *move,
                           lv_object_list *moved, lv_error *err);

// Replaces `removed` points of a road from `index` on, by `point` unless that is NULL.
bool lv_editor_splice_points(lv_editor *editor, lv_scene_object *road, size_t index, size_t removed,
                             const lv_vec2 *point, lv_error *err);

static inline lv_vec3 lv_handle_axis(lv_handle_type type) {
    return (lv_vec3){type == LV_HANDLE_EAST, type == LV_HANDLE_NORTH, type == LV_HANDLE_UP};
}
