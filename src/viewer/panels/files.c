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

// The extensions that a dialog writes, with the default first. NULL for one that reads.
static const char *written_extensions(lv_dialog dialog) {
    return dialog == LV_SAVE_DIALOG     ? ".json"
           : dialog == LV_EXPORT_DIALOG ? ".glb .obj"
           : dialog == LV_IMAGE_DIALOG  ? ".png"
                                        : NULL;
}

static bool takes_folder(lv_dialog dialog) {
    return dialog == LV_OPEN_DIALOG || dialog == LV_DIFF_DIALOG || dialog == LV_DRAPE_DIALOG;
}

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

// A dialog that writes lists its files by written_extensions.
static bool (*const ACCEPTS[])(const char *path) = {[LV_OPEN_DIALOG] = is_openable,
                                                    [LV_DRAPE_DIALOG] = is_drape,
                                                    [LV_FEATURES_DIALOG] = lv_is_feature_file,
                                                    [LV_COMPARE_DIALOG] = is_table,
                                                    [LV_DIFF_DIALOG] = is_dat_file};

static void suggest_name(lv_panels *p) {
    const lv_session *s = p->s;
    const char *world = lv_path_name(s->hot_reload.path);
    char name[LV_PLACE_NAME_SIZE];
    if (s->dialog == LV_SAVE_DIALOG)
        snprintf(p->typed, sizeof p->typed, "%.*s%s.json", (int)(strlen(world) - strlen(lv_path_extension(world))),
                 world, *world ? "" : "scene");
    else if (s->dialog == LV_IMAGE_DIALOG)
        snprintf(p->typed, sizeof p->typed, "0x%08X.png", lv_browser_page(&s->workbench.browser)->item.key.id);
    else if (s->dialog == LV_EXPORT_DIALOG && lv_exports_suggest_name(s, name, &p->error))
        snprintf(p->typed, sizeof p->typed, "%s.glb", name);
}

// Starts in the world's folder.
static void init_dialog(lv_panels *p) {
    p->browser.accepts = ACCEPTS[p->s->dialog];
    lv_file_browser_enter_beside(&p->browser, p->s->hot_reload.path, &p->error);
    suggest_name(p);
}

static void write_file(lv_panels *p, const char *chosen) {
    lv_session *s = p->s;
    const char *extensions = written_extensions(s->dialog);
    char path[LV_PATH_SIZE + 8];
    snprintf(path, sizeof path, "%s%.*s", chosen,
             lv_path_has_extension(chosen, extensions) ? 0 : (int)strcspn(extensions, " "), extensions);
    if (lv_path_exists(path) && !p->is_overwrite_confirmed) {
        lv_error_set(&p->error, LV_ERROR_USAGE, "%s already exists. Save again to replace it.", lv_path_name(path));
        p->is_overwrite_confirmed = true;
    } else if (s->dialog == LV_SAVE_DIALOG) {
        lv_documents_save_as(s, path, LV_OUTSIDE_FILES_ASK, &p->error);
    } else if (s->dialog == LV_IMAGE_DIALOG
                   ? lv_exports_write_image(s, path, &p->error)
                   : lv_exports_write_mesh(s, path, p->exports_only_model && lv_selection_has_rooms(s), &p->error)) {
        lv_session_show_dialog(s, LV_NO_DIALOG);
    }
}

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
    if (written_extensions(s->dialog)) {
        write_file(p, path);
    } else if (!lv_path_exists(path)) {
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

static void choose(lv_panels *p, const char *name, bool is_typed) {
    char *path = lv_file_browser_path(&p->browser, name);
    if (path && lv_path_is_folder(path)) {
        lv_file_browser_enter(&p->browser, path, &p->error);
        if (is_typed || !written_extensions(p->s->dialog))
            *p->typed = '\0';
    } else if (path && !is_typed && written_extensions(p->s->dialog)) {
        snprintf(p->typed, sizeof p->typed, "%s", name);
        p->is_overwrite_confirmed = false;
    } else if (path) {
        use_file(p, path);
    }
    p->takes_focus = true;
    free(path);
}

// Returns the entry that was clicked, or NULL.
static const char *list_entries(const lv_panels *p) {
    const char *extensions = written_extensions(p->s->dialog);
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

void lv_dialog_files(lv_panels *p) {
    lv_session *s = p->s;
    const lv_dialog dialog = s->dialog;
    if (p->is_dialog_new)
        init_dialog(p);
    lv_gui_text(LV_GUI_FAINT, p->browser.folder ? p->browser.folder : "");
    bool is_entered = lv_panel_prompt(p, "A name or a full path", sizeof p->typed);
    const char *clicked = list_entries(p);
    is_entered |= lv_gui_button(written_extensions(dialog) ? "Save" : "Open", *p->typed);
    bool opens_folder = false;
    if (takes_folder(dialog) && p->browser.folder) {
        lv_gui_same_line();
        if (dialog == LV_DRAPE_DIALOG)
            opens_folder = lv_gui_button("Use this folder of tiles", true);
        else
            opens_folder = lv_gui_button(*p->typed ? "Open this folder" : "Open this folder (Enter)", true) ||
                           (is_entered && !*p->typed);
    }
    if (dialog == LV_EXPORT_DIALOG && !s->frame.subject && lv_selection_has_rooms(s)) {
        lv_gui_same_line();
        p->exports_only_model ^=
            lv_gui_checkbox("With all the rooms of its building or dungeon", "", !p->exports_only_model);
    }
    if (ACCEPTS[dialog] && p->browser.folder) { // GDAL reads more formats than have an extension of their own
        lv_gui_same_line();
        if (lv_gui_checkbox("Show all files", "", !p->browser.accepts)) {
            p->browser.accepts = p->browser.accepts ? NULL : ACCEPTS[dialog];
            lv_file_browser_enter(&p->browser, p->browser.folder, &p->error);
            return;
        }
    }
    if (opens_folder)
        use_file(p, p->browser.folder);
    else if (clicked || (is_entered && *p->typed))
        choose(p, clicked ? clicked : p->typed, !clicked);
}
