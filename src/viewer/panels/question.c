// Asking before changes are lost.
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
