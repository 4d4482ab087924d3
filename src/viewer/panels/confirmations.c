// The confirmations that saving needs: before changes are lost, and before files are copied from folders that the user
// has not named.
#include "viewer/documents.h"
#include "viewer/frame.h"
#include "viewer/panels/parts.h"

void lv_dialog_unsaved(lv_panels *p) {
    lv_session *s = p->s;
    lv_panel_text(LV_GUI_PLAIN, "Save your changes to %s before %s?", lv_world_display_name(s->hot_reload.path),
                  s->next_world ? "opening another world" : "quitting");
    const bool saves = lv_gui_button("Save (Enter)", true) || lv_gui_is_pressed(SDLK_RETURN);
    lv_gui_same_line();
    const bool discards = lv_gui_button("Don't save (N)", true) || lv_gui_is_pressed(SDLK_n);
    lv_gui_same_line();
    if (lv_gui_button("Cancel (Esc)", true))
        lv_session_show_dialog(s, LV_NO_DIALOG);
    else if (saves)
        lv_documents_save(s);
    else if (discards)
        lv_documents_confirm_close(s);
}

void lv_dialog_outside_files(lv_panels *p) {
    lv_session *s = p->s;
    lv_gui_text(
        LV_GUI_PLAIN,
        "The world uses files from outside its own folder. Copy them only if whoever gets the new scene may have "
        "them.");
    lv_gui_text(LV_GUI_FAINT, lv_allow_list_refusals(&s->allow_list).text);
    if (p->error.code)
        lv_gui_text(LV_GUI_ERROR, p->error.message);
    const bool references = lv_gui_button("Leave them where they are (Enter)", true) ||
                            (lv_gui_is_pressed(SDLK_RETURN) && !p->is_dialog_new);
    lv_gui_same_line();
    const bool copies = lv_gui_button("Copy them (C)", true) || lv_gui_is_pressed(SDLK_c);
    lv_gui_same_line();
    if (lv_gui_button("Cancel (Esc)", true))
        lv_session_show_dialog(s, LV_NO_DIALOG);
    else if (references || copies)
        lv_documents_save_as(s, s->pending_save_path, copies ? LV_OUTSIDE_FILES_COPY : LV_OUTSIDE_FILES_REFERENCE,
                             &p->error);
}
