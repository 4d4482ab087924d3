// The dialogs that choose a file or a folder, apart from the model picker.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/geo/archive.h"
#include "formats/heightmap/load.h"
#include "formats/image/load.h"
#include "os/path.h"
#include "scene/model_file.h"
#include "viewer/additions.h"
#include "viewer/audit_panel.h"
#include "viewer/browser.h"
#include "viewer/changes.h"
#include "viewer/documents.h"
#include "viewer/exports.h"
#include "viewer/panels/parts.h"
#include "viewer/subject_view.h"

enum { MAX_ROWS = 1000 };

// ---- The listing

void lv_panel_start_in_world_folder(lv_panels *p, const char *ending) {
    const char *path = p->s->hot_reload.path, *world = lv_is_path_list(path) ? "" : lv_path_name(path);
    p->browser.accepts = NULL;
    lv_file_browser_enter_beside(&p->browser, path, &p->error);
    if (ending)
        snprintf(p->typed, sizeof p->typed, "%.*s%s%s", (int)(strlen(world) - strlen(lv_path_extension(world))), world,
                 *world ? "" : "scene", ending);
}

// Lists the files that have one of the extensions or, if that is NULL, that match what has been typed. Returns the
// entry that was clicked, or NULL.
static const char *list_entries(const lv_panels *p, const char *extensions) {
    const char *clicked = NULL;
    size_t rows = 0;
    lv_gui_begin_list("entries", -1.4);
    for (size_t i = 0; i < p->browser.entries.count && rows < MAX_ROWS; i++) {
        const char *entry = p->browser.entries.items[i];
        const bool is_listed = extensions ? lv_entry_is_folder(entry) || lv_path_has_extension(entry, extensions)
                                          : lv_text_find_loosely(entry, p->typed) != NULL;
        rows += is_listed;
        if (is_listed && lv_gui_row(i, entry, "", false))
            clicked = entry;
    }
    if (rows == MAX_ROWS)
        lv_gui_text(LV_GUI_FAINT, "Type part of a name to see the rest.");
    lv_gui_end_list();
    return clicked;
}

// Enters a folder and returns false, or sets the path of a file. `name` may be what has been typed.
static bool resolve(lv_panels *p, const char *name, bool keeps_typed, char path[LV_PATH_SIZE]) {
    char *resolved = lv_file_browser_path(&p->browser, name);
    const bool is_file = resolved && !lv_path_is_folder(resolved);
    if (is_file)
        snprintf(path, LV_PATH_SIZE, "%s", resolved);
    else if (resolved && lv_file_browser_enter(&p->browser, resolved, &p->error) && !keeps_typed)
        *p->typed = '\0';
    p->takes_focus = true;
    free(resolved);
    return is_file;
}

// ---- Files to write

// Saving a scene over its own file is an ordinary save.
static bool may_write(lv_panels *p, const char *path, const char *verb) {
    if (p->s->dialog != LV_SAVE_DIALOG && lv_exports_is_input(p->s, path, &p->error))
        return false;
    if (!lv_path_exists(path) || p->warned_path == lv_text_hash(path))
        return true;
    p->warned_path = lv_text_hash(path);
    return LV_FAIL(&p->error, LV_ERROR_USAGE, "%s already exists. %s again to replace it.", lv_path_name(path), verb);
}

bool lv_panel_output_file(lv_panels *p, const char *extensions, const char *verb, bool is_enter_taken,
                          char path[LV_PATH_SIZE]) {
    lv_gui_text(LV_GUI_FAINT, p->browser.folder ? p->browser.folder : "");
    bool is_entered = lv_panel_prompt(p, "A name or a full path", sizeof p->typed) && !is_enter_taken;
    const char *clicked = list_entries(p, extensions);
    is_entered |= lv_gui_button(verb, *p->typed);
    if (clicked && resolve(p, clicked, true, path))
        snprintf(p->typed, sizeof p->typed, "%s", clicked);
    if (clicked || !is_entered || !*p->typed || !resolve(p, p->typed, false, path))
        return false;
    const size_t length = strlen(path);
    if (!lv_path_has_extension(path, extensions))
        snprintf(path + length, LV_PATH_SIZE - length, "%.*s", (int)strcspn(extensions, " "), extensions);
    return may_write(p, path, verb);
}

void lv_dialog_save_as(lv_panels *p) {
    char path[LV_PATH_SIZE];
    if (p->is_dialog_new)
        lv_panel_start_in_world_folder(p, ".json");
    if (lv_panel_output_file(p, ".json", "Save", false, path))
        lv_documents_save_as(p->s, path, LV_OUTSIDE_FILES_ASK, &p->error);
}

void lv_dialog_save_image(lv_panels *p) {
    char path[LV_PATH_SIZE];
    if (p->is_dialog_new) {
        lv_panel_start_in_world_folder(p, NULL);
        snprintf(p->typed, sizeof p->typed, "0x%08X.png", lv_browser_page(&p->s->workbench.browser)->item.key.id);
    }
    if (lv_panel_output_file(p, ".png", "Save", false, path) && lv_exports_write_image(p->s, path, &p->error))
        lv_session_show_dialog(p->s, LV_NO_DIALOG);
}

void lv_dialog_export_selection(lv_panels *p) {
    lv_session *s = p->s;
    char path[LV_PATH_SIZE], name[LV_PLACE_NAME_SIZE];
    if (p->is_dialog_new)
        lv_panel_start_in_world_folder(p, NULL);
    if (p->is_dialog_new && lv_exports_suggest_name(s, name, &p->error))
        snprintf(p->typed, sizeof p->typed, "%s.glb", name);
    const bool is_chosen = lv_panel_output_file(p, ".glb .obj", "Export", false, path);
    if (!s->frame.subject && lv_selection_has_rooms(s)) {
        lv_gui_same_line();
        p->exports_only_model ^=
            lv_gui_checkbox("With all the rooms of its building or dungeon", "", !p->exports_only_model);
    }
    if (is_chosen && lv_exports_write_mesh(s, path, p->exports_only_model && lv_selection_has_rooms(s), &p->error))
        lv_session_show_dialog(s, LV_NO_DIALOG);
}

// ---- Files to read

static bool is_dat_file(const char *path) {
    return lv_path_has_extension(path, ".dat");
}

static bool is_openable(const char *path) {
    return lv_heightmap_is_claimed(path, &(lv_heightmap_options){0}) ||
           lv_path_has_extension(path, ".json .sql .dat .vrt " LV_DEM_EXTENSIONS " " LV_SAMPLE_EXTENSIONS
                                       " " LV_MODEL_EXTENSIONS) ||
           lv_is_feature_file(path);
}

static bool is_drape(const char *path) {
    return lv_image_file_has_extension(path) || lv_path_has_extension(path, ".jp2 .img .vrt " LV_ARCHIVE_EXTENSIONS);
}

static bool is_table(const char *path) {
    return lv_path_has_extension(path, ".csv .tsv .txt .log");
}

static bool (*const ACCEPTS[])(const char *path) = {[LV_OPEN_DIALOG] = is_openable,
                                                    [LV_DRAPE_DIALOG] = is_drape,
                                                    [LV_FEATURES_DIALOG] = lv_is_feature_file,
                                                    [LV_COMPARE_DIALOG] = is_table,
                                                    [LV_DIFF_DIALOG] = is_dat_file};

static void compare_with(lv_panels *p, const char *path) {
    lv_session *s = p->s;
    const lv_position_options options = {.encoding = s->hot_reload.options.heightmap.text_encoding,
                                         .log = s->hot_reload.options.log};
    lv_subject_view_leave(s);
    if (s->dialog == LV_DIFF_DIALOG ? lv_changes_begin(s, path, &p->error)
                                    : lv_audit_panel_compare(s, path, options, LV_DEFAULT_TOLERANCE, &p->error))
        lv_session_show_dialog(s, LV_NO_DIALOG);
}

// On any other world, a map file is opened alone.
static bool has_own_land(const lv_session *s) {
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    return scene->terrain_kind != LV_TERRAIN_DEMO && scene->terrain_kind != LV_TERRAIN_NONE &&
           !lv_is_feature_file(scene->terrain);
}

static void use_file(lv_panels *p, const char *path) {
    lv_session *s = p->s;
    if (!lv_path_exists(path)) {
        lv_error_set(&p->error, LV_ERROR_MISSING, "%s: there is no such file", path);
    } else if (s->dialog == LV_OPEN_DIALOG && lv_additions_offer(s, path, has_own_land(s))) {
        lv_session_show_dialog(s, LV_NO_DIALOG);
    } else if (s->dialog == LV_OPEN_DIALOG) {
        lv_documents_request_close(s, path);
    } else if (s->dialog == LV_DRAPE_DIALOG || s->dialog == LV_FEATURES_DIALOG) {
        (s->dialog == LV_DRAPE_DIALOG ? lv_additions_set_drape : lv_additions_add_map)(s, path);
        lv_session_show_dialog(s, LV_NO_DIALOG);
    } else {
        compare_with(p, path);
    }
}

// Returns true if the user takes the whole folder.
static bool folder_button(const lv_panels *p, bool is_entered) {
    const lv_dialog dialog = p->s->dialog;
    if (!p->browser.folder || dialog == LV_FEATURES_DIALOG || dialog == LV_COMPARE_DIALOG)
        return false;
    lv_gui_same_line();
    return dialog == LV_DRAPE_DIALOG
               ? lv_gui_button("Use this folder of tiles", true)
               : lv_gui_button(*p->typed ? "Open this folder" : "Open this folder (Enter)", true) ||
                     (is_entered && !*p->typed);
}

void lv_dialog_files(lv_panels *p) {
    const lv_dialog dialog = p->s->dialog;
    char path[LV_PATH_SIZE];
    if (p->is_dialog_new) {
        p->browser.accepts = ACCEPTS[dialog];
        lv_file_browser_enter_beside(&p->browser, p->s->hot_reload.path, &p->error);
    }
    lv_gui_text(LV_GUI_FAINT, p->browser.folder ? p->browser.folder : "");
    bool is_entered = lv_panel_prompt(p, "A name or a full path", sizeof p->typed);
    const char *clicked = list_entries(p, NULL);
    is_entered |= lv_gui_button("Open", *p->typed);
    const bool takes_folder = folder_button(p, is_entered);
    lv_gui_same_line();
    // Formats are recognised by their content too, so a file with another extension may be readable.
    if (lv_gui_checkbox("Show all files", "", !p->browser.accepts) && p->browser.folder) {
        p->browser.accepts = p->browser.accepts ? NULL : ACCEPTS[dialog];
        lv_file_browser_enter(&p->browser, p->browser.folder, &p->error);
    } else if (takes_folder) {
        use_file(p, p->browser.folder);
    } else if ((clicked || (is_entered && *p->typed)) && resolve(p, clicked ? clicked : p->typed, false, path)) {
        use_file(p, path);
    }
}
