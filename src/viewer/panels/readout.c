// The readout at the bottom left: the camera's position, and the progress of loading or auditing.
#include <stdio.h>

#include "viewer/frame.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"

static void show_progress(const lv_session *s) {
    if (lv_hot_reload_opening(&s->hot_reload))
        lv_panel_text(LV_GUI_BRIGHT, "Opening %s…", lv_world_display_name(lv_hot_reload_opening(&s->hot_reload)));
    else if (s->audit_panel.scan)
        lv_gui_progress(lv_scan_progress(s->audit_panel.scan), "Auditing");
    else if (s->stats.pending)
        lv_gui_progress(1 - (double)s->stats.pending / (double)s->max_pending, "Loading");
}

void lv_panel_readout(lv_session *s) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const lv_position position = lv_navigation_position(s);
    lv_gui_begin_panel(LV_GUI_READOUT);
    show_progress(s);
    lv_gui_labelled_value("", position.metres);
    lv_gui_same_line();
    lv_panel_text(LV_GUI_FAINT, "m, facing %s", points[lv_floor(s->flight.camera.heading / 45 + 0.5) & 7]);
    if (*position.game.map.text) {
        lv_gui_same_line();
        lv_gui_labelled_value("", position.game.map.text);
    }
    if (lv_warning_log_count(s->warning_log) && !s->has_sidebar) {
        lv_gui_same_line();
        lv_panel_text(LV_GUI_BRIGHT, "Warnings: %zu", lv_warning_log_count(s->warning_log));
    }
    if (*position.game.loc.text)
        lv_gui_labelled_value("", position.game.loc.text);
    lv_gui_end_panel();
}
