// The command that changes the terrain's settings, its drape or its map files. It changes only the document's settings.
// The viewer sees that and reopens the world, and lv_editor_adopt_world then moves the objects.
#include <stdlib.h>

#include "editor/editor_private.h"

typedef struct rescale_command {
    lv_command base;
    lv_editor *editor;
    lv_setting_changes forward, backward; // in each, `old_cell_size` is the cell size that it starts from
} rescale_command;

// A file with `villages` needs `populate`, which may so far have been only an option.
static unsigned with_populate(unsigned which) {
    return which >> LV_SET_VILLAGES & 1 ? which | 1U << LV_SET_POPULATE : which;
}

// A setting that returns to its saved value no longer counts as a change.
static bool change_settings(lv_editor *editor, const lv_setting_changes *from, const lv_setting_changes *to,
                            lv_error *err) {
    lv_document *doc = &editor->doc;
    if (doc->save_as_path)
        return LV_FAIL(err, LV_ERROR_USAGE, "the terrain can be changed once %s has opened", doc->save_as_path);
    const unsigned newly_changed = to->which & ~doc->changes.which;
    // The cell size that a CRS gives is known only once the world has opened with it.
    if (to->which & LV_CELL_SETTINGS && !(doc->changes.which & LV_CELL_SETTINGS))
        doc->changes.old_cell_size =
            to->old_cell_size.x != 0 ? to->old_cell_size : lv_world_grid(lv_editor_world(editor))->cell;
    lv_setting_changes_copy(&doc->saved_settings, from, newly_changed);
    lv_setting_changes_copy(&doc->changes, to, to->which);
    doc->changes.which = lv_setting_changes_differences(&doc->changes, &doc->saved_settings, doc->changes.which);
    doc->changes.which = with_populate(doc->changes.which);
    editor->edits++;
    return true;
}

static bool apply(lv_command *base, lv_error *err) {
    const rescale_command *command = (rescale_command *)base;
    return change_settings(command->editor, &command->backward, &command->forward, err);
}

static bool revert(lv_command *base, lv_error *err) {
    const rescale_command *command = (rescale_command *)base;
    return change_settings(command->editor, &command->forward, &command->backward, err);
}

static const lv_command_ops OPS = {.apply = apply, .revert = revert, .free = lv_command_free};

// Applies `next`, and extends `last` to cover both.
static bool merge(rescale_command *last, rescale_command *next, lv_error *err) {
    if (!apply(&next->base, err))
        return false;
    lv_setting_changes_copy(&last->forward, &next->forward, next->forward.which);
    lv_setting_changes_copy(&last->backward, &next->backward, next->backward.which & ~last->backward.which);
    last->backward.old_cell_size = next->backward.old_cell_size;
    return true;
}

static bool issue(rescale_command *next, bool joins_last, lv_error *err) {
    if (!next->forward.which)
        return true;
    if (!lv_editor_cancel_drag(next->editor, err))
        return false;
    lv_history *history = &next->editor->doc.history;
    if (joins_last && !history->redo && history->undo && history->undo->ops == &OPS)
        return merge((rescale_command *)history->undo, next, err);
    rescale_command *command = malloc(sizeof *command);
    if (!command)
        return lv_out_of_memory(err);
    *command = *next;
    return lv_history_execute(history, &command->base, err);
}

bool lv_editor_rescale(lv_editor *editor, const lv_world_scale *wanted, bool joins_last, lv_error *err) {
    const lv_world *world = lv_editor_world(editor);
    const lv_open_options *before = &lv_scene_of(world)->options, after = lv_world_rescaled(world, wanted);
    rescale_command next = {.base.ops = &OPS,
                            .editor = editor,
                            .forward = lv_settings_changes(before, &after),
                            .backward = lv_settings_changes(&after, before)};
    next.forward.which = next.backward.which = with_populate(next.forward.which);
    next.forward.old_cell_size = lv_world_grid(world)->cell;
    next.backward.old_cell_size = after.heightmap.cell_size;
    return issue(&next, joins_last, err);
}

bool lv_editor_change_files(lv_editor *editor, const lv_setting_changes *from, const lv_setting_changes *to,
                            lv_error *err) {
    rescale_command next = {.base.ops = &OPS, .editor = editor};
    const unsigned which = lv_setting_changes_differences(from, to, LV_TEXTURE_CHANGE | LV_FEATURES_CHANGE);
    lv_setting_changes_copy(&next.forward, to, which);
    lv_setting_changes_copy(&next.backward, from, which);
    return issue(&next, false, err);
}

void lv_editor_forget_refused_change(lv_editor *editor) {
    lv_history *history = &editor->doc.history;
    if (!history->undo || history->undo->ops != &OPS)
        return;
    rescale_command *last = (rescale_command *)history->undo;
    const lv_scene *scene = lv_scene_of(lv_editor_world(editor));
    lv_setting_changes now = lv_settings_changes(&scene->options, &scene->options);
    now.texture = scene->options.texture;
    now.features = scene->features.items;
    now.feature_count = scene->features.count;
    if (!lv_setting_changes_differences(&last->backward, &now, last->backward.which)) {
        history->undo = last->base.next;
        free(last);
    }
}
