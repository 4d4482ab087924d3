// Widgets, within a frame. A `label` is our own word, and tells a widget from its neighbours. Any other text may be the
// user's, and is shown as it is. A widget that returns bool is true when it has just been used.
#pragma once

#include <SDL_keycode.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum lv_gui_tone { LV_GUI_PLAIN, LV_GUI_FAINT, LV_GUI_BRIGHT, LV_GUI_BAD } lv_gui_tone;

void lv_gui_text(lv_gui_tone tone, const char *text);

// A click on its value copies that.
void lv_gui_labelled_value(const char *label, const char *value);

// Shown while the pointer is on the last widget.
void lv_gui_tooltip(const char *text);

void lv_gui_same_line(void);
void lv_gui_separator(void);
void lv_gui_progress(double fraction, const char *text);

bool lv_gui_button(const char *label, bool is_enabled);
bool lv_gui_radio(const char *label, bool is_on);

// The note stands at the right, and may be empty.
bool lv_gui_checkbox(const char *label, const char *note, bool is_on);
bool lv_gui_menu_item(const char *label, const char *note, bool is_on, bool is_enabled);

// One of a list, told from the others by its number. It is as wide as its frame, or in a menu as its text.
bool lv_gui_row(size_t number, const char *text, const char *note, bool is_chosen);

// Brings the last widget into view.
void lv_gui_scroll_here(void);

// As wide as its frame. With `grabs` it takes the keyboard, with all its text selected. True when that has changed.
bool lv_gui_input_text(const char *hint, char *text, size_t size, bool grabs);

// These give the new value once, when the field is left.
bool lv_gui_text_field(const char *label, char *text, size_t size);
bool lv_gui_number_field(const char *label, double *value, const char *format);

// And these while it is dragged. A click on the first lets it be typed. `step` is for a pixel.
bool lv_gui_drag_number(const char *label, double *value, double step, double min, double max, const char *format);
bool lv_gui_slider(const char *label, int *value, int min, int max, const char *shown);

bool lv_gui_is_pressed(SDL_Keycode key);
