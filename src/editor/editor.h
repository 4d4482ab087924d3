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
    // Called after it, also if it failed, with what differs. It must rebuild the collision world in place.
    void (*changed)(void *context, const lv_world_change *change);
    void *context;
} lv_editor_callbacks;

// Edits `collision->world`. The collision world must outlive the editor.
lv_editor *lv_editor_open(lv_collision_world *collision, lv_editor_callbacks callbacks, lv_error *err);
void lv_editor_close(lv_editor *editor);

// ---- State and selection

typedef struct lv_editor_state {
    lv_pick selection;             // of kind LV_KIND_SKY if nothing is selected
    const lv_scene_object *object; // the selection if it is an object or a road of the scene, and so can be edited
    size_t count; // of all the scene's objects and roads that are selected. `object` is the latest of them
    size_t point; // which of a road's points is selected, counted from 1; or 0
    const char *read_only_reason; // if `object` is NULL: why the selection cannot be edited
    bool is_placing;              // `object` is only a preview; see lv_editor_preview. This counts as a drag
    bool is_dragging, is_unsaved, can_undo, can_redo;
    bool is_save_as_pending;           // the world has been saved as a new scene, which is not open yet
    const lv_setting_changes *changes; // the unsaved settings that the world should be opened with
    unsigned long revision;            // increases whenever the selection or the world changes
    unsigned long edits;               // increases with each edit, undo and redo
} lv_editor_state;

// The pointers are valid until the next call that takes a non-const editor.
lv_editor_state lv_editor_state_of(const lv_editor *editor);

// Anything can be selected, even what cannot be edited. A pick of the ground selects any road there. NULL clears the
// selection.
void lv_editor_select(lv_editor *editor, const lv_pick *pick);

// The same, except that if the pick is of something that is selected already, the rest stay selected too.
void lv_editor_select_among(lv_editor *editor, const lv_pick *pick);

// Adds one of the scene's objects or roads to the selection, or takes it out. Anything else is ignored.
void lv_editor_toggle(lv_editor *editor, const lv_pick *pick);

// Selects a point of the state's object, if that is a road that has it.
void lv_editor_select_point(lv_editor *editor, size_t index);

// Selects the objects whose origin, and the roads whose points, a view shows within a rectangle of pixels. With
// `extends`, they are added to the selection.
void lv_editor_select_within(lv_editor *editor, const lv_view *view, lv_rect pixels, bool extends);

// ---- Dragging. During a drag lv_editor_rotate becomes part of it, and any other edit cancels it first.

typedef enum lv_handle_type {
    LV_HANDLE_BODY, // the selection itself, where it was picked. It moves over the ground
    LV_HANDLE_EAST,
    LV_HANDLE_NORTH,
    LV_HANDLE_UP,
    LV_HANDLE_TURN,
    LV_HANDLE_POINT,     // of a road. Grabbing it also selects it
    LV_HANDLE_NEW_POINT, // halfway from the road's previous point
} lv_handle_type;

// What a drag takes hold of; see handles.h.
typedef struct lv_handle {
    lv_handle_type type;
    size_t index; // of the point
} lv_handle;

static inline bool lv_handle_equal(lv_handle a, lv_handle b) {
    return a.type == b.type && a.index == b.index;
}

// False, with no drag begun, if the selection cannot be edited.
bool lv_editor_begin_drag(lv_editor *editor, lv_handle handle);

// Moves the selection so that the handle follows the ray. The first ray is where it was grabbed. While the ray misses
// the ground, the selection waits where the drag began.
bool lv_editor_drag(lv_editor *editor, lv_pick_ray ray, lv_error *err);

// Shows what lv_editor_add would add under a ray, pad and all, or nothing if it cannot stand there. Ending this drag
// adds it for good. `options` are those of the frame.
bool lv_editor_preview(lv_editor *editor, lv_kind kind, const char *model, lv_pick_ray ray,
                       const lv_frame_options *options, lv_error *err);

// A whole drag is one undo step. A drag that ends off the ground is cancelled. With no drag, both do nothing.
bool lv_editor_end_drag(lv_editor *editor, lv_error *err);
bool lv_editor_cancel_drag(lv_editor *editor, lv_error *err);

// ---- Edits

// These act on the whole selection, and fail with the state's read_only_reason if it cannot be edited. Rotation is
// clockwise, about the selection's centre. If a point of a road is selected, only that is deleted.
bool lv_editor_rotate(lv_editor *editor, double degrees, lv_error *err);
bool lv_editor_set_pads(lv_editor *editor, bool has_pad, lv_error *err);
bool lv_editor_duplicate(lv_editor *editor, lv_error *err);
bool lv_editor_delete(lv_editor *editor, lv_error *err);

// Gives the state's object every field of `wanted` that lv_scene_object_copy_fields copies.
bool lv_editor_change(lv_editor *editor, const lv_scene_object *wanted, lv_error *err);

// Adds a building or an object on the ground at a pick, or an object on the floor of the pick's room, and selects it.
// `model` is written as in a scene file, or is an absolute path. A building gets a pad if the terrain can be shaped. A
// model file that the scene uses already is placed as it was last.
bool lv_editor_add(lv_editor *editor, lv_kind kind, const char *model, const lv_pick *at, lv_error *err);

// Adds a road, such as lv_scene_road_make gives, and selects it. Its points are copied.
bool lv_editor_add_road(lv_editor *editor, const lv_scene_object *road, lv_error *err);

// These change the state's object, which must be a road. Removing one of its last two points deletes it.
bool lv_editor_insert_point(lv_editor *editor, size_t index, lv_vec2 point, lv_error *err);
bool lv_editor_move_point(lv_editor *editor, size_t index, lv_vec2 point, lv_error *err);
bool lv_editor_remove_point(lv_editor *editor, size_t index, lv_error *err);

// Updates the state's `changes`; the caller then reopens the world with them. The world must be open with the current
// `changes`. With `joins_last` it extends the previous rescaling, so that one drag of a slider is one undo step.
bool lv_editor_rescale(lv_editor *editor, const lv_world_scale *wanted, bool joins_last, lv_error *err);

// The same for the drape and the map files. `from` has the world's. What both point to must outlive the editor.
bool lv_editor_change_files(lv_editor *editor, const lv_setting_changes *from, const lv_setting_changes *to,
                            lv_error *err);

// If the world could not be reopened with the last of these changes, takes that out of the history.
void lv_editor_forget_refused_change(lv_editor *editor);

// Each selects the objects that it changes or restores, and does nothing if there is nothing to undo or redo. An undo
// during a drag only cancels the drag, unless that is a preview.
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
