// The parts of a pass, each in a file of its own, and the controls that they share.
#pragma once

#include "viewer/actions.h"
#include "viewer/gui/frames.h"
#include "viewer/gui/widgets.h"
#include "viewer/panels/panels.h"

void lv_panel_menus(lv_session *s);
void lv_panel_readout(lv_session *s);
void lv_panel_sidebar(lv_panels *p);

// Of the sidebar.
void lv_section_inspector(lv_panels *p);
void lv_section_layers(lv_session *s);
void lv_section_light(lv_session *s);

// What is inside each dialog.
void lv_dialog_go_to(lv_panels *p);
void lv_dialog_bookmark(lv_panels *p);
void lv_dialog_map(lv_panels *p);
void lv_dialog_keys(lv_panels *p);
void lv_dialog_files(lv_panels *p);
void lv_dialog_question(lv_panels *p);
void lv_dialog_consent(lv_panels *p);

void lv_map_view_free(lv_map_view *map);
void lv_browser_free(lv_browser *browser);

// Each shows an action with its key and its state, and does it when it is used.
void lv_action_item(lv_session *s, lv_action action);
void lv_action_tick(lv_session *s, lv_action action);
void lv_action_button(lv_session *s, lv_action action);

void lv_panel_text(lv_gui_tone tone, const char *format, ...) LV_PRINTF(2);
void lv_panel_field(const char *label, const char *format, ...) LV_PRINTF(2);

// The dialog's box, and under it its error. True on Enter.
bool lv_panel_prompt(lv_panels *p, const char *hint, size_t size);
