// The menu bar.
#include <stdio.h>
#include <string.h>

#include "model/builtin/builtin.h"
#include "viewer/browser.h"
#include "viewer/documents.h"
#include "viewer/frame.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"
#include "viewer/spawns.h"

enum { MAX_LISTED = 24 }; // of bookmarks, and of a scene's own models

static void action_items(lv_session *s, lv_action first, lv_action last) {
    for (lv_action action = first; action <= last; action++)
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

static void model_item(lv_session *s, size_t number, const char *name, const char *model, lv_kind kind) {
    if (lv_gui_row(number, name, lv_kind_name(kind), false))
        lv_action_begin_placing(s, model, kind);
}

// Lists each model that the scene already uses, apart from the built-in ones.
static void scene_model_items(lv_session *s) {
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    const char *listed[MAX_LISTED];
    size_t count = 0;
    for (size_t i = 0; i < scene->objects.count && count < MAX_LISTED; i++) {
        const lv_scene_object *object = &scene->objects.items[i];
        bool is_new = strncmp(object->model, "builtin:", strlen("builtin:")) != 0;
        for (size_t j = 0; j < count; j++)
            is_new = is_new && strcmp(listed[j], object->model) != 0;
        if (is_new) {
            model_item(s, LV_BUILTIN_COUNT + count, object->model, object->model, object->kind);
            listed[count++] = object->model;
        }
    }
}

static void add_menu(lv_session *s) {
    if (lv_gui_menu_item("A model file…", "", false, true))
        lv_session_show_dialog(s, LV_MODEL_DIALOG);
    if (lv_spawns_is_dat_world(s) && lv_gui_menu_item("A dat model…", "", false, true)) {
        lv_browser_search(s, lv_dat_type_name(LV_DAT_SETUP));
        lv_browser_open(s);
        lv_session_notify(s, "Choose a model, and then Add to the scene");
    }
    scene_model_items(s);
    lv_gui_separator();
    for (lv_builtin which = 0; which < LV_BUILTIN_COUNT; which++) {
        const lv_model_id id = lv_builtin_id(which);
        const char *name = lv_builtin_name(id);
        if (which != LV_BALL)
            model_item(s, which, strchr(name, ':') + 1, name,
                       lv_builtin_is_building(id) ? LV_KIND_BUILDING : LV_KIND_OBJECT);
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
    action_items(s, LV_DO_NUDGE, lv_spawns_is_dat_world(s) ? LV_DO_MOTION : LV_DO_NUDGE);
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
