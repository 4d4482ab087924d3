// Asking before changes are lost, and before files are copied from folders that the user has not named.
#include "viewer/documents.h"
#include "viewer/panels/parts.h"
#include "viewer/title.h"

void lv_dialog_question(lv_panels *p) {
    lv_session *s = p->s;
    lv_say(LV_GUI_PLAIN, "Save your changes to %s before %s?", lv_title_name(s->live.path),
           s->next_world ? "opening another world" : "quitting");
    const bool saves = lv_gui_button("Save (Enter)", true) || lv_gui_is_pressed(SDLK_RETURN);
    lv_gui_same_line();
    const bool discards = lv_gui_button("Don't save (N)", true) || lv_gui_is_pressed(SDLK_n);
    lv_gui_same_line();
    if (lv_gui_button("Cancel (Esc)", true))
        lv_session_show(s, LV_NO_DIALOG);
    else if (saves)
        lv_documents_save(s);
    else if (discards)
        lv_documents_discard(s);
}

void lv_dialog_consent(lv_panels *p) {
    lv_session *s = p->s;
    lv_gui_text(
        LV_GUI_PLAIN,
        "The world uses files from outside its own folder. Copy them only if whoever gets the new scene may have them.");
    lv_gui_text(LV_GUI_FAINT, lv_allow_list_refusals(&s->allowed).text);
    if (p->error.code)
        lv_gui_text(LV_GUI_BAD, p->error.message);
    const bool names =
        lv_gui_button("Leave them where they are (Enter)", true) || (lv_gui_is_pressed(SDLK_RETURN) && !p->is_fresh);
    lv_gui_same_line();
    const bool copies = lv_gui_button("Copy them (C)", true) || lv_gui_is_pressed(SDLK_c);
    lv_gui_same_line();
    if (lv_gui_button("Cancel (Esc)", true))
        lv_session_show(s, LV_NO_DIALOG);
    else if (names || copies)
        lv_documents_save_as(s, s->pending_save_path, copies ? LV_COPY_THEM : LV_NAME_THEM, &p->error);
}
