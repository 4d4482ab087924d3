// Dear ImGui in an SDL window, for C. A pass lays the panels out and lets them act; it draws nothing, and is cheap.
//
//     lv_gui_handle_event(gui, &event);
//     lv_gui_begin_pass(gui, zoom);
//     ... widgets.h ...
//     lv_gui_end_pass(gui);
//     if (lv_gui_has_changed(gui))
//         lv_gui_draw(gui);
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct lv_gui lv_gui;

// Only one may be open, and the window's GL context must be current. NULL on failure.
lv_gui *lv_gui_open(SDL_Window *window);
void lv_gui_close(lv_gui *gui);

// A key counts as pressed for exactly one pass, however long a frame takes, so run a pass after each key or button
// event.
void lv_gui_handle_event(lv_gui *gui, const SDL_Event *event);

// `zoom` multiplies every size.
void lv_gui_begin_pass(lv_gui *gui, double zoom);
void lv_gui_end_pass(lv_gui *gui);

// These describe the last pass.
bool lv_gui_has_pointer(const lv_gui *gui);
bool lv_gui_has_keyboard(const lv_gui *gui); // a field is being typed in, or a menu is open
bool lv_gui_has_typed(const lv_gui *gui);    // the active field's text has been edited
bool lv_gui_is_busy(const lv_gui *gui);      // a widget is being dragged or typed in
bool lv_gui_has_changed(const lv_gui *gui);  // since it was last drawn

// Sizes in lines of text.
#define LV_GUI_SIDEBAR_WIDTH 22.0
#define LV_GUI_BROWSER_WIDTH 24.0
void lv_gui_window_size(const lv_gui *gui, double *width, double *height);

// Reports each text that a pass lays out, with the pixel at which its widget starts. Tooltips are included, whether or
// not they are shown. This is how tests read the panels and find what to click.
typedef void lv_gui_text_observer(void *context, const char *text, int x, int y);
void lv_gui_observe_text(lv_gui *gui, lv_gui_text_observer *observer, void *context);

// Draws the last pass over the bound framebuffer.
void lv_gui_draw(lv_gui *gui);
