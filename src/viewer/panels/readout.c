// Where the camera is, and what the window is still working on.
#include <stdio.h>

#include "viewer/frame.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"

static void show_progress(const lv_session *s) {
    if (lv_live_opening(&s->live))
        lv_say(LV_GUI_BRIGHT, "Opening %s…", lv_title_name(lv_live_opening(&s->live)));
    else if (s->review.survey)
        lv_gui_progress(lv_survey_progress(s->review.survey), "Auditing");
    else if (s->tally.lacking)
        lv_gui_progress(1 - (double)s->tally.lacking / (double)s->most_lacking, "Loading");
}

void lv_panel_read_out(lv_session *s) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const lv_position position = lv_travel_position(s);
    lv_gui_begin_panel(LV_GUI_READ_OUT);
    show_progress(s);
    lv_gui_fact("", position.metres);
    lv_gui_same_line();
    lv_say(LV_GUI_FAINT, "m, facing %s", points[lv_floor(s->flight.camera.heading / 45 + 0.5) & 7]);
    if (*position.game.map) {
        lv_gui_same_line();
        lv_gui_fact("", position.game.map);
    }
    if (lv_journal_count(s->journal) && !s->has_sidebar) {
        lv_gui_same_line();
        lv_say(LV_GUI_BRIGHT, "Warnings: %zu", lv_journal_count(s->journal));
    }
    if (*position.game.loc)
        lv_gui_fact("", position.game.loc);
    lv_gui_end_panel();
}
