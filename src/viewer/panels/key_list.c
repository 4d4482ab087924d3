// The Keys dialog, which lists every action. Clicking a row rebinds it.
#include "viewer/panels/parts.h"

static const struct {
    lv_action first;
    const char *heading;
    bool starts_column;
} GROUPS[] = {
    {LV_DO_FORWARD, "Move", true}, {LV_DO_GO_TO, "Go"},        {LV_DO_SHOW_TERRAIN, "Show", true},
    {LV_DO_BROWSE, "Examine"},     {LV_DO_UNDO, "Edit", true}, {LV_DO_MEASURE, "Measure"},
    {LV_DO_OPEN, "File"},          {LV_DO_PANELS, "Window"},
};

static const char *const FIXED_CONTROLS[][2] = {
    {"Look around", "Right-drag"}, {"Orbit", "Middle-drag"},        {"Flying speed", "Wheel"},
    {"Faster", "Shift"},           {"Select; move", "Click; drag"}, {"Cancel, deselect", "Esc"},
};

static void list_fixed_controls(void) {
    lv_gui_text(LV_GUI_BRIGHT, "Fixed controls");
    for (size_t i = 0; i < LV_COUNT(FIXED_CONTROLS); i++)
        lv_gui_row(LV_ACTION_COUNT + i, FIXED_CONTROLS[i][0], FIXED_CONTROLS[i][1], false);
}

static void list_keys(lv_session *s) {
    size_t group = 0;
    for (lv_action action = 0; action < LV_ACTION_COUNT; action++) {
        if (group < LV_COUNT(GROUPS) && GROUPS[group].first == action) {
            if (action == LV_DO_SHOW_TERRAIN)
                list_fixed_controls();
            if (GROUPS[group].starts_column)
                lv_gui_next_column();
            lv_gui_text(LV_GUI_BRIGHT, GROUPS[group++].heading);
        }
        if (!lv_action_suits_world(s, action))
            continue;
        const lv_chord_text key = lv_keys_label(&s->settings.keys, action);
        const bool is_rebinding = s->rebinding == action;
        if (lv_gui_row(action, lv_action_get_info(action)->label, is_rebinding ? "press a key" : key.text,
                       is_rebinding))
            s->rebinding = is_rebinding ? LV_NO_ACTION : action;
    }
}

void lv_dialog_keys(lv_panels *p) {
    lv_session *s = p->s;
    lv_gui_begin_list("keys", -1.4);
    if (lv_gui_begin_columns("groups", 3)) {
        list_keys(s);
        lv_gui_end_columns();
    }
    lv_gui_end_list();
    if (lv_gui_button("Restore the default keys", true)) {
        s->settings.keys = lv_keys_default();
        lv_session_save_setting(s, LV_USER_KEYS);
    }
    lv_gui_same_line();
    lv_gui_text(LV_GUI_FAINT, "Click a line, then press its new key, or Backspace for none.");
}
