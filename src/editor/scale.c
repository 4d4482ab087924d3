// Changes of scale, as steps of the history. The world takes them on only when it is opened again.
#include <string.h>

#include "editor/editor_private.h"

// Copies the texts of these settings.
static void take_texts(lv_setting_changes *to, const lv_setting_changes *from, unsigned which) {
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (which >> setting & 1)
            memcpy(to->texts[setting], from->texts[setting], LV_SETTING_SIZE);
    to->which |= which;
}

bool lv_editor_take_rescaling(lv_editor *editor, const lv_rescaling *rescaling, bool is_forth, lv_error *err) {
    lv_document *doc = &editor->doc;
    if (doc->save_as_path)
        return LV_FAIL(err, LV_ERROR_USAGE, "the scale can be changed once %s has opened", doc->save_as_path);
    const lv_setting_changes *to = is_forth ? &rescaling->forth : &rescaling->back;
    const unsigned fresh = to->which & ~doc->changes.which;
    take_texts(&doc->saved_settings, is_forth ? &rescaling->back : &rescaling->forth, fresh);
    take_texts(&doc->changes, to, to->which);
    if (fresh >> LV_SET_CELL_SIZE & 1)
        doc->changes.former_cell = to->former_cell;
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (strcmp(doc->changes.texts[setting], doc->saved_settings.texts[setting]) == 0)
            doc->changes.which &= ~(1U << setting);
    editor->edits++;
    return true;
}

bool lv_editor_rescale(lv_editor *editor, const lv_world_scale *wanted, bool joins_last, lv_error *err) {
    const lv_world *world = editor->collision->world;
    const lv_open_options *before = &lv_scene_of(world)->options, after = lv_world_rescaled(world, wanted);
    lv_rescaling change = {lv_settings_changes(before, &after), lv_settings_changes(&after, before)};
    change.forth.former_cell = lv_world_grid(world)->cell;
    change.back.former_cell = after.heightmap.cell_size;
    if (!change.forth.which)
        return true;
    lv_history *history = &editor->doc.history;
    lv_rescaling *last = joins_last && history->done ? history->steps.items[history->done - 1].rescaling : NULL;
    lv_rescaling *kept = last ? last : lv_arena_copy(&editor->doc.registry.store.arena, &change, 1, sizeof change);
    if (!kept || !lv_history_make_room(history))
        return lv_out_of_memory(err);
    if (!lv_editor_cancel_drag(editor, err) || !lv_editor_take_rescaling(editor, &change, true, err))
        return false;
    take_texts(&kept->back, &change.back, change.back.which & ~kept->back.which);
    take_texts(&kept->forth, &change.forth, change.forth.which);
    kept->back.former_cell = change.back.former_cell;
    if (!last)
        lv_history_add(history, (lv_step){.rescaling = kept});
    return true;
}
