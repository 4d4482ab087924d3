// The panels and dialogs that a pass is made of, and the controls that they share. It is private to panels/.
#pragma once

#include "viewer/actions.h"
#include "viewer/gui/frames.h"
#include "viewer/gui/widgets.h"
#include "viewer/panels/panels.h"

void lv_panel_menus(lv_session *s);
void lv_panel_readout(lv_session *s);
void lv_panel_measure(lv_session *s);
void lv_panel_sidebar(lv_panels *p);
void lv_panel_browser(lv_panels *p);

// The browser's page for a record or a weenie.
void lv_panel_record(lv_panels *p);

// Sections of the sidebar.
void lv_section_inspector(lv_panels *p);
void lv_panel_edit_fields(lv_session *s); // its top, for a selection that can be edited
void lv_section_scale(lv_session *s);
void lv_sections_of_ground_cover(lv_session *s); // the drape, map features and populating
void lv_section_spawns(lv_session *s);
void lv_section_subject(lv_session *s);
void lv_section_changes(lv_session *s);

// The contents of each dialog.
void lv_dialog_go_to(lv_panels *p);
void lv_dialog_bookmark(lv_panels *p);
void lv_dialog_map(lv_panels *p);
void lv_dialog_keys(lv_panels *p);
void lv_dialog_files(lv_panels *p); // for each that reads a file
void lv_dialog_save_as(lv_panels *p);
void lv_dialog_save_image(lv_panels *p);
void lv_dialog_export_selection(lv_panels *p);
void lv_dialog_models(lv_panels *p);
void lv_dialog_world_export(lv_panels *p);
void lv_dialog_unsaved(lv_panels *p);
void lv_dialog_outside_files(lv_panels *p);

// The part of a dialog that asks for the name of a file to write. A name that has none of the extensions gets the
// first. Returns true, with the path, once the user has entered one that may be written. Enter is ignored if
// `is_enter_taken`, as by a field.
bool lv_panel_output_file(lv_panels *p, const char *extensions, const char *verb, bool is_enter_taken,
                          char path[LV_PATH_SIZE]);

// Starts such a dialog in the world's folder. Unless it is NULL, `ending` follows the world's name as a suggestion.
void lv_panel_start_in_world_folder(lv_panels *p, const char *ending);

void lv_map_view_free(lv_map_view *map);
void lv_browser_view_free(lv_browser_view *view);
void lv_model_picker_free(lv_model_picker *picker);

// Each shows an action with its key and its state, and runs the action when it is clicked.
void lv_action_menu_item(lv_session *s, lv_action action);
void lv_action_checkbox(lv_session *s, lv_action action);
void lv_action_button(lv_session *s, lv_action action);

// A link to a record's page in the browser. It is red if the files lack the record.
void lv_panel_link(lv_session *s, const char *label, const char *text, lv_dat_key key);

// A section whose heading shows how many items it has.
bool lv_panel_section(const char *label, size_t count, bool starts_open, bool open_now);

// A list that scrolls once it has more than `max_rows`. See lv_gui_rows.
void lv_panel_list(const char *label, size_t count, size_t max_rows, void (*show)(void *context, size_t index),
                   void *context);

// Replaces a texture, or with an empty image deletes it. An image that is enlarged stays sharp unless `is_smooth`.
void lv_panel_upload(unsigned *texture, const lv_image *image, bool is_smooth);

void lv_panel_text(lv_gui_text_style style, const char *format, ...) LV_PRINTF(2);
void lv_panel_field(const char *label, const char *format, ...) LV_PRINTF(2);

// The dialog's text box, which edits `typed`, with the dialog's error under it. Returns true on Enter.
bool lv_panel_prompt(lv_panels *p, const char *hint, size_t size);
