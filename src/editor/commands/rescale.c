// The command that changes the cell size, the CRS, the height range or the sea level. It changes only the document's
// settings. The viewer sees that and reopens the world, and lv_editor_adopt_world then moves the objects.
#include <stdlib.h>
#include <string.h>

#include "editor/editor_private.h"

typedef struct rescale_command {
    lv_command base;
    lv_editor *editor;
    lv_setting_changes forward, backward; // in each, `old_cell_size` is the cell size that it starts from
} rescale_command;

// `which` has a bit for each setting to copy.
static void copy_settings(lv_setting_changes *to, const lv_setting_changes *from, unsigned which) {
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (which >> setting & 1)
            memcpy(to->texts[setting], from->texts[setting], LV_SETTING_SIZE);
    to->which |= which;
}

// A setting that returns to its saved value no longer counts as a change.
static bool change_settings(lv_editor *editor, const lv_setting_changes *from, const lv_setting_changes *to,
                            lv_error *err) {
    lv_document *doc = &editor->doc;
    if (doc->save_as_path)
        return LV_FAIL(err, LV_ERROR_USAGE, "the scale can be changed once %s has opened", doc->save_as_path);
    const unsigned newly_changed = to->which & ~doc->changes.which;
    // The cell size that a CRS gives is known only once the world has opened with it.
    if (to->which & LV_CELL_SETTINGS && !(doc->changes.which & LV_CELL_SETTINGS))
        doc->changes.old_cell_size =
            to->old_cell_size.x != 0 ? to->old_cell_size : lv_world_grid(lv_editor_world(editor))->cell;
    copy_settings(&doc->saved_settings, from, newly_changed);
    copy_settings(&doc->changes, to, to->which);
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (strcmp(doc->changes.texts[setting], doc->saved_settings.texts[setting]) == 0)
            doc->changes.which &= ~(1U << setting);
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
    copy_settings(&last->forward, &next->forward, next->forward.which);
    copy_settings(&last->backward, &next->backward, next->backward.which & ~last->backward.which);
    last->backward.old_cell_size = next->backward.old_cell_size;
    return true;
}

bool lv_editor_rescale(lv_editor *editor, const lv_world_scale *wanted, bool joins_last, lv_error *err) {
    const lv_world *world = lv_editor_world(editor);
    const lv_open_options *before = &lv_scene_of(world)->options, after = lv_world_rescaled(world, wanted);
    rescale_command next = {.base.ops = &OPS,
                            .editor = editor,
                            .forward = lv_settings_changes(before, &after),
                            .backward = lv_settings_changes(&after, before)};
    next.forward.old_cell_size = lv_world_grid(world)->cell;
    next.backward.old_cell_size = after.heightmap.cell_size;
    if (!next.forward.which)
        return true;
    if (!lv_editor_cancel_drag(editor, err))
        return false;

    lv_history *history = &editor->doc.history;
    if (joins_last && !history->redo && history->undo && history->undo->ops == &OPS)
        return merge((rescale_command *)history->undo, &next, err);
    rescale_command *command = malloc(sizeof *command);
    if (!command)
        return lv_out_of_memory(err);
    *command = next;
    return lv_history_execute(history, &command->base, err);
}
