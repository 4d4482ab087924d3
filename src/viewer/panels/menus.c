// The menu bar.
#include "viewer/browser.h"
#include "viewer/documents.h"
#include "viewer/frame.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"
#include "viewer/spawns.h"

enum { MAX_LISTED = 24 }; // of bookmarks

static void action_items(lv_session *s, lv_action first, lv_action last) {
    for (lv_action action = first; action <= last; action++)
        if (lv_action_suits_world(s, action))
            lv_action_menu_item(s, action);
}

static void file_menu(lv_session *s) {
    const lv_paths *recent = &s->settings.recent;
    lv_action_menu_item(s, LV_DO_OPEN);
    if (lv_gui_begin_menu("Open recent", recent->count)) {
        for (size_t i = 0; i < recent->count; i++)
            if (lv_gui_row(i, lv_world_display_name(recent->items[i]), recent->items[i], false))
                lv_documents_request_close(s, recent->items[i]);
        lv_gui_end_menu();
    }
    if (lv_gui_menu_item("Open the demo island", "", false, true))
        lv_documents_request_close(s, LV_DEMO);
    lv_gui_separator();
    action_items(s, LV_DO_SAVE, LV_DO_SCREENSHOT);
    lv_gui_separator();
    if (lv_gui_menu_item("Check another program's heights…", "", false, lv_action_is_enabled(s, LV_DO_NEXT_FINDING)))
        lv_session_show_dialog(s, LV_COMPARE_DIALOG);
    if (lv_spawns_is_dat_world(s) && lv_gui_menu_item("Compare with another version…", "", false, true))
        lv_session_show_dialog(s, LV_DIFF_DIALOG);
    lv_gui_separator();
    lv_action_menu_item(s, LV_DO_QUIT);
}

static void picker_item(lv_session *s, const char *label, lv_model_source source) {
    const lv_chord_text key = lv_keys_label(&s->settings.keys, LV_DO_CHOOSE_MODEL);
    if (!lv_gui_menu_item(label, source == s->model_source ? key.text : "", false, true))
        return;
    s->model_source = source;
    lv_session_show_dialog(s, LV_MODEL_DIALOG);
}

static void add_menu(lv_session *s) {
    picker_item(s, "A built-in model…", LV_MODELS_BUILT_IN);
    picker_item(s, "A model of this scene…", LV_MODELS_OF_SCENE);
    picker_item(s, "A model file…", LV_MODELS_IN_FOLDER);
    action_items(s, LV_DO_DRAW_ROAD, LV_DO_DRAW_ROAD);
    if (lv_spawns_is_dat_world(s) && lv_gui_menu_item("A dat model…", "", false, true)) {
        lv_browser_search(s, lv_dat_type_name(LV_DAT_SETUP));
        lv_browser_open(s);
        lv_session_notify(s, "Choose a model, and then Add to the scene");
    }
}

static void edit_menu(lv_session *s) {
    action_items(s, LV_DO_UNDO, LV_DO_REDO);
    lv_gui_separator();
    action_items(s, LV_DO_DUPLICATE, LV_DO_ROTATE_LEFT);
}

static void go_menu(lv_session *s) {
    action_items(s, LV_DO_GO_TO, lv_spawn_layer_of(s->hot_reload.world) ? LV_DO_ENTER_PORTAL : LV_DO_MAP);
    action_items(s, LV_DO_WALK, LV_DO_ORBIT);
    lv_gui_separator();
    action_items(s, LV_DO_NEXT_FINDING, LV_DO_PREVIOUS_FINDING);
    if (lv_spawns_is_dat_world(s)) {
        lv_gui_separator();
        action_items(s, LV_DO_BROWSE, LV_DO_PREVIOUS_USE);
    }
    lv_gui_separator();
    action_items(s, LV_DO_BOOKMARK, LV_DO_COPY_POSITION);
    for (size_t i = 0; i < s->bookmarks.list.count && i < MAX_LISTED; i++)
        if (lv_gui_row(i, s->bookmarks.list.items[i].name, "bookmark", false))
            lv_navigation_to_bookmark(s, &s->bookmarks.list.items[i]);
}

static void view_menu(lv_session *s) {
    lv_action_menu_item(s, LV_DO_MEASURE);
    lv_action_menu_item(s, LV_DO_ALONE);
    lv_gui_separator();
    action_items(s, LV_DO_WIREFRAME, LV_DO_SLICE);
    action_items(s, LV_DO_NUDGE, LV_DO_MOTION);
    lv_gui_separator();
    action_items(s, LV_DO_PANELS, LV_DO_SMALLER_TEXT);
}

static void help_menu(lv_session *s) {
    lv_action_menu_item(s, LV_DO_KEYS);
}

void lv_panel_menus(lv_session *s) {
    static const struct {
        const char *label;
        void (*fill)(lv_session *s);
    } menus[] = {{"File", file_menu}, {"Edit", edit_menu}, {"Add", add_menu},
                 {"Go", go_menu},     {"View", view_menu}, {"Help", help_menu}};
    if (!lv_gui_begin_menu_bar())
        return;
    for (size_t i = 0; i < LV_COUNT(menus); i++) {
        if (lv_gui_begin_menu(menus[i].label, menus[i].fill != add_menu || lv_action_is_enabled(s, LV_DO_ADD))) {
            menus[i].fill(s);
            lv_gui_end_menu();
        }
    }
    lv_gui_end_menu_bar();
}
