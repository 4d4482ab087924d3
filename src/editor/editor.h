// The scene editor: the selection, dragging, undoable edits and saving. It knows nothing of windows or keys.
//
//     lv_editor *editor = lv_editor_open(&collision, (lv_editor_callbacks){pause, changed, context}, &err);
//     const lv_pick pick = lv_pick_along(&collision, lv_pick_ray_through(&view, pixel), &frame_options);
//     lv_editor_select(editor, &pick);
//     ok = lv_editor_duplicate(editor, &err) && lv_editor_rotate(editor, 90, &err) && lv_editor_save(editor, &err);
//     lv_editor_close(editor);
//
// An edit that fails leaves the world and the history as they were. The history and the selection survive saves and hot
// reloads. Use an editor from one thread only.
//
// Every edit is a command (history.h). To add a kind of edit, add a file to commands/ that holds the command and the
// function that issues it, and declare that function here. commands/add_delete.c is an example.
#pragma once

#include "editor/pick.h"
#include "scene/open.h"
#include "scene/scale.h"
#include "scene/write.h"

typedef struct lv_editor lv_editor;

// How the editor tells the world's other readers about a change.
typedef struct lv_editor_callbacks {
    // Called before the change. When it returns, no other thread may be reading the world.
    void (*pause)(void *context);
    // Called after it, also if it failed, with the rectangle that differs. It must rebuild the collision world in
    // place.
    void (*changed)(void *context, lv_rect on_terrain);
    void *context;
} lv_editor_callbacks;

// Edits `collision->world`. The collision world must outlive the editor.
lv_editor *lv_editor_open(lv_collision_world *collision, lv_editor_callbacks callbacks, lv_error *err);
void lv_editor_close(lv_editor *editor);

// ---- State and selection

typedef struct lv_editor_state {
    lv_pick selection;             // of kind LV_KIND_SKY if nothing is selected
    const lv_scene_object *object; // the selection if it is one of the scene's objects, and so can be edited; or NULL
    const char *read_only_reason;  // if `object` is NULL: why the selection cannot be edited
    bool is_dragging, is_unsaved, can_undo, can_redo;
    bool is_save_as_pending;           // the world has been saved as a new scene, which is not open yet
    const lv_setting_changes *changes; // the unsaved settings that the world should be opened with
    unsigned long revision;            // increases whenever the selection or the world changes
    unsigned long edits;               // increases with each edit, undo and redo
} lv_editor_state;

// The pointers are valid until the next call that takes a non-const editor.
lv_editor_state lv_editor_state_of(const lv_editor *editor);

// Anything can be selected, even what cannot be edited. NULL clears the selection.
void lv_editor_select(lv_editor *editor, const lv_pick *pick);

// ---- Dragging. During a drag lv_editor_rotate becomes part of it, and any other edit cancels it first.

// Grabs the selection at the point where it was picked. False, with no drag begun, if it cannot be edited.
bool lv_editor_begin_drag(lv_editor *editor);

// Moves the dragged object over the ground. While the ray misses the ground, the object waits where the drag began.
bool lv_editor_drag(lv_editor *editor, lv_pick_ray ray, lv_error *err);

// A whole drag is one undo step. A drag that ends off the ground is cancelled. With no drag, both do nothing.
bool lv_editor_end_drag(lv_editor *editor, lv_error *err);
bool lv_editor_cancel_drag(lv_editor *editor, lv_error *err);

// ---- Edits

// These four act on the selection, and fail with the state's read_only_reason if it cannot be edited. Rotation is
// clockwise. lv_editor_change copies the name, position, heading and scale of `wanted`.
bool lv_editor_rotate(lv_editor *editor, double degrees, lv_error *err);
bool lv_editor_change(lv_editor *editor, const lv_scene_object *wanted, lv_error *err);
bool lv_editor_duplicate(lv_editor *editor, lv_error *err);
bool lv_editor_delete(lv_editor *editor, lv_error *err);

// Adds a building or an object on the ground at a pick, or an object on the floor of the pick's room, and selects it.
// `model` is written as in a scene file, or is an absolute path.
bool lv_editor_add(lv_editor *editor, lv_kind kind, const char *model, const lv_pick *at, lv_error *err);

// Updates the state's `changes`; the caller then reopens the world with them. The world must be open with the current
// `changes`. With `joins_last` it extends the previous rescaling, so that one drag of a slider is one undo step.
bool lv_editor_rescale(lv_editor *editor, const lv_world_scale *wanted, bool joins_last, lv_error *err);

// The same for the drape and the map files. `from` has the world's. What both point to must outlive the editor.
bool lv_editor_change_files(lv_editor *editor, const lv_setting_changes *from, const lv_setting_changes *to,
                            lv_error *err);

// If the world could not be reopened with the last of these changes, takes that out of the history.
void lv_editor_forget_refused_change(lv_editor *editor);

// Each selects the object that it changes or restores, and does nothing if there is nothing to undo or redo. An undo
// during a drag only cancels the drag.
bool lv_editor_undo(lv_editor *editor, lv_error *err);
bool lv_editor_redo(lv_editor *editor, lv_error *err);

// ---- Saving and reloading. To be saved, the world must be open with the state's current `changes`.

// Writes the edits into the world's scene file and leaves the rest of its text alone, even if another program has just
// changed it. Fails if the world has no scene file.
bool lv_editor_save(lv_editor *editor, lv_error *err);

// Writes any world, with its edits, as a new scene file. The caller then opens that file.
bool lv_editor_save_as(lv_editor *editor, const char *path, const lv_scene_write_options *options, lv_error *err);

// Returns true if `world` was opened from the file that lv_editor_save_as has just written.
bool lv_editor_is_saved_as(const lv_editor *editor, const lv_world *world);

// Call this once the collision world refers to a newly opened world. It cancels any drag.
//
// If the new world is `previous` reloaded, or the scene that `previous` was saved as, the unsaved edits are merged into
// it, and the history and the selection are kept. With `is_rescaled`, objects stay over the same height samples. For
// an unrelated world pass NULL, and the editor starts afresh.
bool lv_editor_adopt_world(lv_editor *editor, const lv_world *previous, bool is_rescaled, lv_error *err);

// Call this instead if the saved-as scene or the rescaled world will not be opened. `changes` are those that the
// current world was opened with.
void lv_editor_keep_world(lv_editor *editor, const lv_setting_changes *changes);
