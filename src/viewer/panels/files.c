// The file browser, which every dialog that chooses a file or a folder shares.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/path.h"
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
    return dialog == LV_OPEN_DIALOG || dialog == LV_DIFF_DIALOG;
}

void lv_file_browser_free(lv_file_browser *browser) {
    free(browser->folder);
    lv_paths_free(&browser->entries);
    *browser = (lv_file_browser){0};
}

static bool is_folder(const char *entry) {
    return !*lv_path_name(entry);
}

static int folders_first(const void *a, const void *b) {
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    return is_folder(first) != is_folder(second) ? is_folder(second) - is_folder(first) : SDL_strcasecmp(first, second);
}

// If the folder cannot be read, the browser stays where it was.
static void enter_folder(lv_panels *p, const char *folder) {
    lv_file_browser next = {lv_path_absolute(folder), .exports_only_model = p->browser.exports_only_model};
    lv_paths paths = {0};
    bool ok = (next.folder || lv_out_of_memory(&p->error)) && lv_folder_list(next.folder, &paths, &p->error) &&
              (lv_paths_add(&next.entries, lv_text_copy("../")) || lv_out_of_memory(&p->error));
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *name = lv_path_name(paths.items[i]);
        if (*name != '.')
            ok = lv_paths_add(&next.entries,
                              lv_path_is_folder(paths.items[i]) ? lv_path_join(name, "") : lv_text_copy(name)) ||
                 lv_out_of_memory(&p->error);
    }
    if (ok && !next.folder[lv_path_root_length(next.folder)]) // a root lists the other drives
        ok = lv_path_list_drives(&next.entries) || lv_out_of_memory(&p->error);
    lv_paths_free(&paths);
    lv_sort(next.entries.items, next.entries.count, LV_ITEM_SIZE(&next.entries), folders_first);
    lv_file_browser_free(ok ? &p->browser : &next);
    if (ok) {
        p->browser = next;
        p->error.code = LV_OK;
    }
}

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
    char *folder = lv_path_folder(p->s->hot_reload.path);
    enter_folder(p, folder ? folder : ".");
    free(folder);
    suggest_name(p);
}

static void write_file(lv_panels *p, const char *chosen) {
    lv_session *s = p->s;
    const char *extensions = written_extensions(s->dialog);
    char path[LV_PATH_SIZE + 8];
    snprintf(path, sizeof path, "%s%.*s", chosen,
             lv_path_has_extension(chosen, extensions) ? 0 : (int)strcspn(extensions, " "), extensions);
    if (lv_path_exists(path) && !p->browser.is_overwrite_confirmed) {
        lv_error_set(&p->error, LV_ERROR_USAGE, "%s already exists. Save again to replace it.", lv_path_name(path));
        p->browser.is_overwrite_confirmed = true;
    } else if (s->dialog == LV_SAVE_DIALOG) {
        lv_documents_save_as(s, path, LV_OUTSIDE_FILES_ASK, &p->error);
    } else if (s->dialog == LV_IMAGE_DIALOG
                   ? lv_exports_write_image(s, path, &p->error)
                   : lv_exports_write_mesh(s, path, p->browser.exports_only_model && lv_selection_has_rooms(s),
                                           &p->error)) {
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
    } else if (s->dialog != LV_MODEL_DIALOG) {
        compare_with(p, path);
    } else {
        lv_action_begin_placing(s, path, s->model_kind);
        lv_session_show_dialog(s, LV_NO_DIALOG);
    }
}

// `name` is relative to the browser's folder, is absolute, or starts with "~/".
static void choose(lv_panels *p, const char *name, bool is_typed) {
    char *home = strncmp(name, "~/", 2) == 0 ? lv_user_folder(LV_FOLDER_HOME) : NULL;
    char *path = home ? lv_path_join(home, name + 2) : lv_path_join(p->browser.folder ? p->browser.folder : ".", name);
    if (path && lv_path_is_folder(path)) {
        enter_folder(p, path);
        if (is_typed || !written_extensions(p->s->dialog))
            *p->typed = '\0';
    } else if (path && !is_typed && written_extensions(p->s->dialog)) {
        snprintf(p->typed, sizeof p->typed, "%s", name);
        p->browser.is_overwrite_confirmed = false;
    } else if (path) {
        use_file(p, path);
    }
    p->takes_focus = true;
    free(path);
    free(home);
}

// Returns the entry that was clicked, or NULL.
static const char *list_entries(const lv_panels *p) {
    const char *extensions = written_extensions(p->s->dialog);
    const char *clicked = NULL;
    size_t rows = 0;
    lv_gui_begin_list("entries", -1.4);
    for (size_t i = 0; i < p->browser.entries.count && rows < MAX_ROWS; i++) {
        const char *entry = p->browser.entries.items[i];
        const bool is_listed = extensions ? is_folder(entry) || lv_path_has_extension(entry, extensions)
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
        opens_folder = lv_gui_button(*p->typed ? "Open this folder" : "Open this folder (Enter)", true) ||
                       (is_entered && !*p->typed);
    }
    if (dialog == LV_EXPORT_DIALOG && !s->frame.subject && lv_selection_has_rooms(s)) {
        lv_gui_same_line();
        p->browser.exports_only_model ^=
            lv_gui_checkbox("With all the rooms of its building or dungeon", "", !p->browser.exports_only_model);
    }
    if (dialog == LV_MODEL_DIALOG) {
        lv_gui_same_line();
        if (lv_gui_checkbox("It is a building", "", s->model_kind == LV_KIND_BUILDING))
            s->model_kind = s->model_kind == LV_KIND_BUILDING ? LV_KIND_OBJECT : LV_KIND_BUILDING;
    }
    if (opens_folder)
        use_file(p, p->browser.folder);
    else if (clicked || (is_entered && *p->typed))
        choose(p, clicked ? clicked : p->typed, !clicked);
}
