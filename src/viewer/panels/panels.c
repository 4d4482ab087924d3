#include <stdlib.h>

#include "viewer/browser.h"
#include "viewer/dpi.h"
#include "viewer/gui/canvas.h"
#include "viewer/panels/parts.h"

// Dear ImGui needs one pass to measure a new widget, one to focus it, and one to report that.
enum { PASSES_PER_UPDATE = 4 };

#define MIN_WIDTH_FOR_SIDEBAR 52.0 // lines of text; a narrower window starts with the sidebar hidden

static const struct {
    const char *title;
    double width, height;
    void (*fill)(lv_panels *p);
} DIALOGS[] = {
    [LV_MAP_DIALOG] = {"Map", 39, 41.6, lv_dialog_map},
    [LV_KEYS_DIALOG] = {"Keys", 60, 45, lv_dialog_keys},
    [LV_GO_TO_DIALOG] = {"Go to", 32, 0, lv_dialog_go_to},
    [LV_BOOKMARK_DIALOG] = {"Bookmark this view", 24, 0, lv_dialog_bookmark},
    [LV_OPEN_DIALOG] = {"Open a world or a model", 38, 30, lv_dialog_files},
    [LV_SAVE_DIALOG] = {"Save as scene", 38, 30, lv_dialog_save_as},
    [LV_MODEL_DIALOG] = {"Choose a model", 48, 37, lv_dialog_models},
    [LV_DRAPE_DIALOG] = {"Choose an image to drape", 38, 30, lv_dialog_files},
    [LV_FEATURES_DIALOG] = {"Choose a map file", 38, 30, lv_dialog_files},
    [LV_EXPORT_DIALOG] = {"Export as .glb or .obj", 38, 30, lv_dialog_export_selection},
    [LV_WORLD_EXPORT_DIALOG] = {"Export the world", 40, 36, lv_dialog_world_export},
    [LV_IMAGE_DIALOG] = {"Save as PNG", 38, 30, lv_dialog_save_image},
    [LV_COMPARE_DIALOG] = {"Choose a table or a log of another program's heights", 38, 30, lv_dialog_files},
    [LV_DIFF_DIALOG] = {"Choose the other version's dat files", 38, 30, lv_dialog_files},
    [LV_UNSAVED_DIALOG] = {"Unsaved changes", 26, 0, lv_dialog_unsaved},
    [LV_OUTSIDE_FILES_DIALOG] = {"Files from other folders", 38, 0, lv_dialog_outside_files},
};

bool lv_panels_open(lv_panels *panels, lv_session *s, lv_error *err) {
    SDL_Window *window = lv_context_window(s->render.context);
    *panels = (lv_panels){.s = s, .gui = lv_gui_open(window), .dpi_scale = lv_dpi_scale(window)};
    if (!panels->gui)
        return LV_FAIL(err, LV_ERROR_GRAPHICS, "Dear ImGui, which draws the panels, cannot load OpenGL's library");
    lv_panels_run_pass(panels);
    s->has_sidebar = s->settings.has_sidebar && s->window_lines.x >= MIN_WIDTH_FOR_SIDEBAR;
    return true;
}

void lv_panels_close(lv_panels *panels) {
    lv_map_view_free(&panels->map);
    lv_browser_view_free(&panels->records);
    lv_file_browser_free(&panels->browser);
    lv_model_picker_free(&panels->picker);
    lv_allow_list_free(&panels->export_form.outside_files);
    free(panels->properties.items);
    lv_gui_close(panels->gui);
}

static void show_dialog(lv_panels *p) {
    lv_session *s = p->s;
    const lv_dialog dialog = s->dialog;
    p->is_dialog_new = p->dialog_count != s->dialog_count;
    if (p->is_dialog_new) {
        p->dialog_count = s->dialog_count;
        p->takes_focus = true;
        p->chosen = -1;
        p->error.code = LV_OK;
        *p->typed = '\0';
        p->warned_path = 0;
    }
    if (lv_gui_begin_dialog(DIALOGS[dialog].title, DIALOGS[dialog].width, DIALOGS[dialog].height))
        DIALOGS[dialog].fill(p);
    else
        lv_session_show_dialog(s, LV_NO_DIALOG);
    lv_gui_end_panel();
}

// Notices and errors are shown even when the panels are hidden.
static void show_notice(const lv_session *s) {
    const bool is_info = *s->notice.text && !s->notice.is_error;
    const char *error = is_info ? NULL : lv_session_error_text(s);
    if (!is_info && !error && !s->is_placing && !s->road_tool.is_on)
        return;
    lv_gui_begin_panel(error ? LV_GUI_ERROR_NOTICE : LV_GUI_NOTICE);
    if (error || is_info)
        lv_gui_text(LV_GUI_PLAIN, error ? error : s->notice.text);
    if (s->is_placing)
        lv_panel_text(LV_GUI_PLAIN,
                      "Click to add %s, or Shift-click to add several.\nThe wheel turns it, and Esc stops.",
                      lv_path_name(s->model));
    if (s->road_tool.is_on)
        lv_gui_text(LV_GUI_PLAIN, "Click each point of the road. Click the last again, or press Esc, to end it.");
    lv_gui_end_panel();
}

static void show_labels(const lv_session *s) {
    const lv_instance_id selected = lv_editor_state_of(s->editor).selection.instance.id;
    for (const lv_label *label = s->labels.items; label < s->labels.items + s->labels.count; label++)
        lv_gui_view_label((lv_gui_point){label->at.x, label->at.y}, label->text, selected && label->id == selected);
}

// What is typed in the browser's box is no edit of the world.
static bool is_searching(const lv_panels *panels) {
    return panels->s->workbench.browser.is_open && panels->records.has_focus;
}

void lv_panels_run_pass(lv_panels *panels) {
    lv_session *s = panels->s;
    lv_gui_begin_pass(panels->gui, panels->dpi_scale * s->settings.zoom);
    show_labels(s);
    if (s->has_panels) {
        lv_panel_menus(s);
        lv_panel_readout(s);
    }
    if (s->has_panels && s->has_sidebar)
        lv_panel_sidebar(panels);
    if (s->has_panels && s->workbench.browser.is_open)
        lv_panel_browser(panels);
    if (s->measurement.is_on && !s->frame.subject)
        lv_panel_measure(s);
    if (lv_world_credit(s->hot_reload.world))
        lv_gui_view_credit(lv_world_credit(s->hot_reload.world));
    if (!s->dialog && s->world_export.task.is_running) // it keeps the keys from editing the world
        lv_session_show_dialog(s, LV_WORLD_EXPORT_DIALOG);
    if (s->dialog)
        show_dialog(panels);
    show_notice(s);
    lv_gui_end_pass(panels->gui);
    lv_model_previews_end_round(&panels->picker.previews);
    lv_browser_follow_link(s);
    lv_gui_window_size(panels->gui, &s->window_lines.x, &s->window_lines.y);
    s->is_typing = !lv_session_has_modal_dialog(s) && !is_searching(panels) && lv_gui_has_typed(panels->gui);
    s->is_dragging_scale &= s->scale_state == LV_SCALE_REQUESTED || lv_gui_is_busy(panels->gui);
}

void lv_panels_finish_typing(lv_panels *panels) {
    if (lv_session_has_modal_dialog(panels->s) || is_searching(panels) || !lv_gui_has_keyboard(panels->gui))
        return;
    lv_gui_handle_event(panels->gui, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}});
    lv_panels_update(panels);
}

void lv_panels_update(lv_panels *panels) {
    for (int i = 0; i < PASSES_PER_UPDATE; i++)
        lv_panels_run_pass(panels);
}
