// What holds widgets, within a pass: panels, dialogs, menus, sections and lists. Lengths are in heights of a line of
// text. Labels and titles are our own words, and tell a thing from its neighbours.
#pragma once

#include <stdbool.h>

typedef enum lv_gui_panel {
    LV_GUI_SIDEBAR, // at the right
    LV_GUI_READOUT, // at the bottom left
    LV_GUI_NOTICE,  // at the top. Clicks go through it
    LV_GUI_ALARM,   // the same, in red
} lv_gui_panel;

void lv_gui_begin_panel(lv_gui_panel panel);

// With a height of zero it takes what it needs. False if the user has just closed it.
bool lv_gui_begin_dialog(const char *title, double width, double height);

// For either, whatever they returned.
void lv_gui_end_panel(void);

// Each end is only for a beginning that was true.
bool lv_gui_begin_menu_bar(void);
void lv_gui_end_menu_bar(void);
bool lv_gui_begin_menu(const char *label, bool is_enabled);
void lv_gui_end_menu(void);

// A heading that folds. True while it is unfolded. The note may be NULL.
bool lv_gui_section(const char *label, const char *note, bool starts_unfolded, bool unfold_now);

// It scrolls. A height of zero is all that is left, and one below zero leaves so much.
void lv_gui_begin_list(const char *label, double height);
void lv_gui_end_list(void);

// Widgets fill each row before the next, with one call of `next` before each.
bool lv_gui_begin_columns(const char *label, int count);
void lv_gui_next_column(void);
void lv_gui_end_columns(void);
