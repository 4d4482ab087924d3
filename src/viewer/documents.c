#include "viewer/documents.h"

#include "base/text.h"

static bool open_world(lv_session *s, const char *path) {
    lv_error err;
    s->keeps_camera = false;
    return lv_session_check(s, lv_live_open(&s->live, path, &err), &err);
}

void lv_documents_discard(lv_session *s) {
    if (s->next_world)
        open_world(s, s->next_world);
    s->is_over = s->is_leaving && !s->next_world;
    lv_session_show(s, LV_NO_DIALOG);
}

void lv_documents_leave(lv_session *s, const char *next_world) {
    lv_error err;
    lv_session_check(s, lv_editor_cancel(s->editor, &err), &err);
    lv_session_show(s, LV_QUESTION_DIALOG);
    s->next_world = next_world ? lv_text_copy(next_world) : NULL;
    s->is_leaving = lv_session_check(s, !next_world || s->next_world || lv_out_of_memory(&err), &err);
    if (!s->is_leaving || !lv_editor_state_of(s->editor).is_unsaved)
        lv_documents_discard(s);
}

void lv_documents_save(lv_session *s) {
    const char *path = lv_world_scene(s->live.world)->path;
    lv_error err;
    if (!path) { // in place of any question, which stays open
        s->dialog = LV_SAVE_DIALOG;
        s->dialogs++;
    } else if (lv_session_check(s, lv_editor_save(s->editor, &err), &err)) {
        lv_session_tell(s, "Saved %s", path);
        if (s->is_leaving)
            lv_documents_discard(s);
    }
}

bool lv_documents_save_as(lv_session *s, const char *path, lv_error *err) {
    const char *own = lv_world_scene(s->live.world)->path;
    const bool is_own = own && lv_path_same_file(own, path);
    if (!(is_own ? lv_editor_save(s->editor, err)
                 : lv_editor_save_as(s->editor, path, &(lv_scene_write_options){&s->live.inputs, &(lv_allow_list){0}},
                                     err)))
        return false;
    lv_session_tell(s, "Saved %s", path);
    if (!s->is_leaving && !is_own)
        s->keeps_camera = open_world(s, path);
    lv_documents_discard(s);
    return true;
}
