// The sidebar's Changes section: the records that differ from those of another version of the dat files.
#include <stdio.h>

#include "viewer/changes.h"
#include "viewer/panels/parts.h"

enum { MAX_ROWS = 10 }; // before the list scrolls

static void show_change(void *session, size_t index) {
    lv_session *s = session;
    const lv_dat_difference *difference = &s->workbench.changes.records.items[index];
    char text[64];
    snprintf(text, sizeof text, "0x%08X %s", difference->id, lv_dat_type_name(difference->type));
    if (lv_gui_row(index, text, lv_dat_difference_name(difference->kind), false))
        lv_changes_show(s, difference);
}

void lv_section_changes(lv_session *s) {
    lv_changes *changes = &s->workbench.changes;
    const size_t count = changes->is_complete ? changes->records.count : 0;
    if (!changes->other || !lv_panel_section("Changes", count, true, false))
        return;
    lv_panel_text(LV_GUI_FAINT, "%s %s",
                  !changes->is_complete ? "Comparing with"
                  : count               ? "Since"
                                        : "Nothing has changed since",
                  changes->other);
    lv_panel_list("changes", count, MAX_ROWS, show_change, s);
    if (lv_gui_button("Stop marking", true)) {
        lv_changes_free(changes);
        s->needs_redraw = true;
    }
}
