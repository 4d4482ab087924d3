// The one owner of the selection, of a drag, and of the changes to what a scene places. It knows nothing of windows or
// keys. A change that fails leaves all as it was.
#pragma once

#include "editor/pick.h"
#include "scene/open.h"
#include "scene/scale.h"
#include "scene/write.h"

typedef struct lv_editor lv_editor;

// Whatever else reads the world.
typedef struct lv_editor_callbacks {
    void (*pause)(void *context);                       // before a change: no other thread may read the world
    void (*changed)(void *context, lv_rect on_terrain); // after it. The solids must be made afresh, where they are
    void *context;
} lv_editor_callbacks;

// The solids are those of the world that is edited, and must outlive the editor.
lv_editor *lv_editor_open(lv_collision_world *collision, lv_editor_callbacks callbacks, lv_error *err);
void lv_editor_close(lv_editor *editor);

// Once the solids are those of a world that has just been opened. It ends any drag. If that is `last` again, or the
// scene that `last` was saved as, changes that are not saved are made to it too, and the history and the selection
// stay. With `is_rescaled` the things stay on their samples. With `last` NULL all is forgotten.
bool lv_editor_adopt_world(lv_editor *editor, const lv_world *last, bool is_rescaled, lv_error *err);

bool lv_editor_is_saved_as(const lv_editor *editor, const lv_world *world);

// Once that scene, or the world at a new scale, has failed to open. `changes` are those that the world still has.
void lv_editor_keep_world(lv_editor *editor, const lv_setting_changes *changes);

typedef struct lv_editor_state {
    lv_pick selection;             // its kind is the sky for none
    const lv_scene_object *object; // the selection, if the scene places it and so it can be changed. Or NULL
    bool is_dragging, is_unsaved, can_undo, can_redo;
    bool is_save_as_pending;           // it has been saved as a scene that is not open yet
    const lv_setting_changes *changes; // with which the world should be open
    unsigned long revision;            // differs whenever the selection or the world does
    unsigned long edits;               // and whenever the user changes something
    const char *read_only_reason;      // if `instance` is NULL: why the selection cannot be changed
} lv_editor_state;

// Good until the next call that is not const.
lv_editor_state lv_editor_state_of(const lv_editor *editor);

// Anything may be selected. NULL for nothing.
void lv_editor_select(lv_editor *editor, const lv_pick *pick);

// Whatever else is asked during a drag, but for a turn, cancels it first.

// Takes hold of the selection at the point where it was picked. False, and nothing begins, if it cannot be changed.
bool lv_editor_begin_drag(lv_editor *editor);

// Moves what is held over the ground. Where the sight meets none, the thing waits where the drag began.
bool lv_editor_drag(lv_editor *editor, lv_pick_ray ray, lv_error *err);

// Ends a drag, as one step of the history. One that ends off the ground is cancelled. Both may be called with none.
bool lv_editor_end_drag(lv_editor *editor, lv_error *err);
bool lv_editor_cancel_drag(lv_editor *editor, lv_error *err);

// These act on the selection, and fail with a reason if it cannot be changed. A turn is clockwise, and may be part of a
// drag. To alter is to give it the name, position, heading and scale of `wanted`.
bool lv_editor_rotate(lv_editor *editor, double degrees, lv_error *err);
bool lv_editor_change(lv_editor *editor, const lv_scene_object *wanted, lv_error *err);
bool lv_editor_duplicate(lv_editor *editor, lv_error *err);
bool lv_editor_delete(lv_editor *editor, lv_error *err);

// Puts a building or an object on the ground at a pick, or an object on the floor of its room, and selects it. `model`
// is as a scene has it, or is the absolute path of a file.
bool lv_editor_add(lv_editor *editor, lv_kind kind, const char *model, const lv_pick *at, lv_error *err);

// With nothing to undo or redo, they do nothing. An undo during a drag only cancels that.
bool lv_editor_undo(lv_editor *editor, lv_error *err);
bool lv_editor_redo(lv_editor *editor, lv_error *err);

// Alters the state's `changes`, for the caller to open the world with. The world must have the present ones. With
// `joins_last` it is one step with the change of scale before it, as while a dial is dragged.
bool lv_editor_rescale(lv_editor *editor, const lv_world_scale *wanted, bool joins_last, lv_error *err);

// Writes the changes into the world's scene file, which it must have, and leaves the rest of its text alone, even if
// another program has just changed that. The world must have the present `changes`, as for the next.
bool lv_editor_save(lv_editor *editor, lv_error *err);

// Writes any world as a new scene file, changes and all, for the caller to open.
bool lv_editor_save_as(lv_editor *editor, const char *path, const lv_scene_write_options *options, lv_error *err);
