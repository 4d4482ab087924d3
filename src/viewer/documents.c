#include "viewer/documents.h"

#include <stdlib.h>

#include "core/text.h"
#include "viewer/reload.h"

static void open_world(lv_session *s, const char *path) {
    lv_error err;
    s->edits_at_close = lv_editor_state_of(s->editor).edits;
    if (!lv_session_check(s, lv_hot_reload_open(&s->hot_reload, path, &err), &err))
        lv_editor_keep_world(s->editor, &s->hot_reload.options.changes);
}

void lv_documents_confirm_close(lv_session *s) {
    if (s->next_world)
        open_world(s, s->next_world);
    s->should_quit = s->is_closing && !s->next_world;
    lv_session_show_dialog(s, LV_NO_DIALOG);
}

bool lv_documents_is_unsaved(const lv_session *s) {
    return lv_editor_state_of(s->editor).is_unsaved || s->scale_state == LV_SCALE_REQUESTED || s->is_typing;
}

void lv_documents_request_close(lv_session *s, const char *next_world) {
    lv_error err;
    lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
    lv_session_show_dialog(s, LV_UNSAVED_DIALOG);
    s->next_world = next_world ? lv_text_copy(next_world) : NULL;
    s->is_closing = lv_session_check(s, !next_world || s->next_world || lv_out_of_memory(&err), &err);
    if (!s->is_closing || !lv_documents_is_unsaved(s))
        lv_documents_confirm_close(s);
}

// Unlike lv_session_show_dialog, this keeps a requested close waiting.
static void replace_dialog(lv_session *s, lv_dialog dialog) {
    s->dialog = dialog;
    s->dialog_count++;
}

static bool save(lv_session *s, lv_error *err) {
    const char *path = lv_scene_of(s->hot_reload.world)->path;
    const lv_file_stamp before = lv_file_stamp_of(path);
    if (!lv_editor_save(s->editor, err))
        return false;
    lv_hot_reload_note_saved(&s->hot_reload, before);
    lv_session_notify(s, "Saved %s", path);
    return true;
}

void lv_documents_save(lv_session *s) {
    lv_error err;
    const bool has_file = lv_scene_of(s->hot_reload.world)->path || lv_editor_state_of(s->editor).is_save_as_pending;
    s->wants_save = has_file && lv_reload_is_behind(s);
    if (!has_file)
        replace_dialog(s, LV_SAVE_DIALOG);
    else if (!s->wants_save && lv_session_check(s, save(s, &err), &err) && s->is_closing)
        lv_documents_confirm_close(s);
}

// The files that may be copied: those that the user named when opening the world or since, and any that they have just
// approved.
static lv_allow_list allow_list_for(const lv_session *s, lv_outside_files outside_files) {
    lv_allow_list list = {0};
    lv_world_allow_own_folder(s->hot_reload.world, &list);
    if (s->hot_reload.options.texture)
        lv_allow_list_add(&list, s->hot_reload.options.texture);
    for (size_t i = 0; i < s->additions.chosen.count; i++)
        lv_allow_list_add(&list, s->additions.chosen.items[i]);
    for (size_t i = 0; outside_files == LV_OUTSIDE_FILES_COPY && i < s->allow_list.refused.count; i++)
        lv_allow_list_add(&list, s->allow_list.refused.items[i]);
    return list;
}

static bool save_as_new_scene(lv_session *s, const char *path, lv_outside_files outside_files, lv_error *err) {
    char *own_path = lv_text_copy(path);
    if (!own_path)
        return lv_out_of_memory(err);
    free(s->pending_save_path);
    s->pending_save_path = own_path;
    lv_allow_list list = allow_list_for(s, outside_files);
    const lv_scene_write_options options = {&s->hot_reload.inputs, &list,
                                            .fail_if_refused = outside_files != LV_OUTSIDE_FILES_REFERENCE};
    const bool ok = lv_editor_save_as(s->editor, own_path, &options, err);
    lv_allow_list_free(&s->allow_list);
    s->allow_list = list;
    if (!ok) {
        if (options.fail_if_refused && list.refused.count)
            replace_dialog(s, LV_OUTSIDE_FILES_DIALOG);
        return false;
    }
    lv_session_notify(s, "Saved %s", own_path);
    if (s->is_closing)
        lv_editor_keep_world(s->editor, &s->hot_reload.options.changes);
    else
        open_world(s, own_path);
    return true;
}

bool lv_documents_save_as(lv_session *s, const char *path, lv_outside_files outside_files, lv_error *err) {
    const char *own = lv_scene_of(s->hot_reload.world)->path;
    if (lv_reload_is_behind(s))
        return LV_FAIL(err, LV_ERROR_USAGE, "the world is still being opened; save again in a moment");
    if (!(own && lv_path_same_file(own, path) ? save(s, err) : save_as_new_scene(s, path, outside_files, err)))
        return false;
    lv_documents_confirm_close(s);
    return true;
}
