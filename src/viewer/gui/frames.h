// Containers for widgets: panels, dialogs, menus, sections and lists. Call these within a pass. Lengths are in lines of
// text. A label or title is also the container's Dear ImGui id, so it must be unique among its siblings, and must not
// be the user's text.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum lv_gui_panel {
    LV_GUI_SIDEBAR,      // at the right
    LV_GUI_READOUT,      // at the bottom left
    LV_GUI_TOOL,         // at the left, over that
    LV_GUI_BROWSER,      // at the left, from the top down to the readout
    LV_GUI_NOTICE,       // at the top. Clicks go through it
    LV_GUI_ERROR_NOTICE, // the same, in red
} lv_gui_panel;

void lv_gui_begin_panel(lv_gui_panel panel);

// A height of zero fits the contents. Returns false if the user has just closed the dialog.
bool lv_gui_begin_dialog(const char *title, double width, double height);

// Ends a panel or a dialog, even if lv_gui_begin_dialog returned false.
void lv_gui_end_panel(void);

// Call each end function only if its begin function returned true.
bool lv_gui_begin_menu_bar(void);
void lv_gui_end_menu_bar(void);
bool lv_gui_begin_menu(const char *label, bool is_enabled);
void lv_gui_end_menu(void);

// A collapsible heading. Returns true while it is open. The note, shown at the right, may be NULL.
bool lv_gui_section(const char *label, const char *note, bool starts_open, bool open_now);

// A scrolling list. A height of zero fills the remaining space, and a negative height leaves that much free.
void lv_gui_begin_list(const char *label, double height);
void lv_gui_end_list(void);

// Calls `show` for those of a list's rows that are in view. Each must be one line.
void lv_gui_rows(size_t count, void (*show)(void *context, size_t index), void *context);

// A branch of a tree, whose id is `number`. The summary is shown while it is closed. Call the end function only if the
// first returned true.
bool lv_gui_begin_branch(size_t number, const char *label, const char *summary, bool starts_open);
void lv_gui_end_branch(void);

// Makes the ids of what is between these differ from those under any other number, so that it has a state of its own.
void lv_gui_begin_scope(size_t number);
void lv_gui_end_scope(void);

// Columns are filled row by row. Call lv_gui_next_column before each cell.
bool lv_gui_begin_columns(const char *label, int count);
void lv_gui_next_column(void);
void lv_gui_end_columns(void);
