// Widgets, for use inside the containers of frames.h. A `label` is also the widget's Dear ImGui id, so it must be
// unique among its siblings, and must not be the user's text. Any other text may be the user's, and is shown verbatim.
// A widget that returns bool returns true when it has just been used.
#pragma once

#include <SDL_keycode.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum lv_gui_text_style { LV_GUI_PLAIN, LV_GUI_FAINT, LV_GUI_BRIGHT, LV_GUI_ERROR } lv_gui_text_style;

void lv_gui_text(lv_gui_text_style style, const char *text);

// Clicking the value copies it to the clipboard.
void lv_gui_labelled_value(const char *label, const char *value);

// A value that leads somewhere when it is clicked, and is copied by a right click. With an empty label it continues the
// last one's list.
bool lv_gui_link(const char *label, const char *value, bool is_broken);

// `texture` is a GL texture name. It is shown over a chequer, as large as fits in the container and `max_height` lines.
void lv_gui_image(unsigned texture, int width, int height, double max_height);

// Shown while the pointer is on the last widget.
void lv_gui_tooltip(const char *text);

// A patch of colour with its text under it, for a legend.
void lv_gui_swatch(double red, double green, double blue, const char *text);

void lv_gui_same_line(void);
void lv_gui_separator(void);
void lv_gui_progress(double fraction, const char *text);

bool lv_gui_button(const char *label, bool is_enabled);
bool lv_gui_radio(const char *label, bool is_on);

// The note is shown at the right, and may be empty.
bool lv_gui_checkbox(const char *label, const char *note, bool is_on);
bool lv_gui_menu_item(const char *label, const char *note, bool is_on, bool is_enabled);

// A row of a list, whose id is `number`. It is as wide as its container, or in a menu as wide as its text.
bool lv_gui_row(size_t number, const char *text, const char *note, bool is_selected);

// Brings the last widget into view.
void lv_gui_scroll_here(void);

// Brings a row of the current list into view, even one that lv_gui_rows has left out.
void lv_gui_scroll_to_row(size_t index);

// A text box as wide as its container. With `takes_focus` it gets the keyboard focus, with all its text selected.
// Returns true when the text has changed.
bool lv_gui_input_text(const char *hint, char *text, size_t size, bool takes_focus);

// Returns true if the last text box has the keyboard focus, or lost it in this pass.
bool lv_gui_is_typed_in(void);

// These return true, with the new value, only when the field loses the focus.
bool lv_gui_text_field(const char *label, char *text, size_t size);
bool lv_gui_number_field(const char *label, double *value, const char *format);

// These return true throughout a drag. Clicking the first lets the user type a value. `step` is the change per pixel.
bool lv_gui_drag_number(const char *label, double *value, double step, double min, double max, const char *format);
bool lv_gui_slider(const char *label, int *value, int min, int max, const char *shown);

// A drop-down list. Returns true when another item has been chosen.
bool lv_gui_choice(const char *label, int *chosen, const char *const *names, int count);

// Returns true if the key was pressed for this pass.
bool lv_gui_is_pressed(SDL_Keycode key);
