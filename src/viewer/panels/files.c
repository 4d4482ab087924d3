// The file browser, for opening a world, saving a scene or adding a model, and the two confirmations that saving needs.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/path.h"
#include "viewer/additions.h"
#include "viewer/documents.h"
#include "viewer/frame.h"
#include "viewer/panels/parts.h"

enum { MAX_ROWS = 1000 };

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
    lv_file_browser next = {lv_path_absolute(folder)};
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

// Starts in the world's folder. When saving, it suggests the world's own name.
static void init_dialog(lv_panels *p) {
    const char *world = p->s->hot_reload.path, *name = lv_path_name(world);
    char *folder = lv_path_folder(world);
    enter_folder(p, folder ? folder : ".");
    free(folder);
    if (p->s->dialog == LV_SAVE_DIALOG)
        snprintf(p->typed, sizeof p->typed, "%.*s%s.json", (int)(strlen(name) - strlen(lv_path_extension(name))), name,
                 *name ? "" : "scene");
}

static void save_scene(lv_panels *p, const char *chosen) {
    char path[LV_PATH_SIZE + 8];
    snprintf(path, sizeof path, "%s%s", chosen, lv_path_has_extension(chosen, ".json") ? "" : ".json");
    if (lv_path_exists(path) && !p->browser.is_overwrite_confirmed) {
        lv_error_set(&p->error, LV_ERROR_USAGE, "%s already exists. Save again to replace it.", lv_path_name(path));
        p->browser.is_overwrite_confirmed = true;
    } else {
        lv_documents_save_as(p->s, path, LV_OUTSIDE_FILES_ASK, &p->error);
    }
}

// On any other world, a map file is opened alone.
static bool has_own_land(const lv_session *s) {
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    return scene->terrain_kind != LV_TERRAIN_DEMO && !lv_is_feature_file(scene->terrain);
}

static void use_file(lv_panels *p, const char *path) {
    lv_session *s = p->s;
    if (s->dialog == LV_SAVE_DIALOG) {
        save_scene(p, path);
    } else if (!lv_path_exists(path)) {
        lv_error_set(&p->error, LV_ERROR_MISSING, "%s: there is no such file", path);
    } else if (s->dialog == LV_OPEN_DIALOG && lv_additions_offer(s, path, has_own_land(s))) {
        lv_session_show_dialog(s, LV_NO_DIALOG);
    } else if (s->dialog == LV_OPEN_DIALOG) {
        lv_documents_request_close(s, path);
    } else {
        snprintf(s->model, sizeof s->model, "%s", path);
        s->is_placing = true;
        lv_session_show_dialog(s, LV_NO_DIALOG);
    }
}

// `name` is relative to the browser's folder, is absolute, or starts with "~/".
static void choose(lv_panels *p, const char *name, bool is_typed) {
    char *home = strncmp(name, "~/", 2) == 0 ? lv_user_folder(LV_FOLDER_HOME) : NULL;
    char *path = home ? lv_path_join(home, name + 2) : lv_path_join(p->browser.folder ? p->browser.folder : ".", name);
    if (path && lv_path_is_folder(path)) {
        enter_folder(p, path);
        if (is_typed || p->s->dialog != LV_SAVE_DIALOG)
            *p->typed = '\0';
    } else if (path && !is_typed && p->s->dialog == LV_SAVE_DIALOG) {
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
    const bool is_saving = p->s->dialog == LV_SAVE_DIALOG;
    const char *clicked = NULL;
    size_t rows = 0;
    lv_gui_begin_list("entries", -1.4);
    for (size_t i = 0; i < p->browser.entries.count && rows < MAX_ROWS; i++) {
        const char *entry = p->browser.entries.items[i];
        const bool is_listed = is_saving ? is_folder(entry) || lv_path_has_extension(entry, ".json")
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
    is_entered |= lv_gui_button(dialog == LV_SAVE_DIALOG ? "Save" : "Open", *p->typed);
    if (dialog == LV_MODEL_DIALOG) {
        lv_gui_same_line();
        if (lv_gui_checkbox("It is a building", "", s->model_kind == LV_KIND_BUILDING))
            s->model_kind = s->model_kind == LV_KIND_BUILDING ? LV_KIND_OBJECT : LV_KIND_BUILDING;
    }
    if (clicked || (is_entered && *p->typed))
        choose(p, clicked ? clicked : p->typed, !clicked);
}

// ---- Confirmations: before changes are lost, and before files are copied from folders that the user has not named

void lv_dialog_unsaved(lv_panels *p) {
    lv_session *s = p->s;
    lv_panel_text(LV_GUI_PLAIN, "Save your changes to %s before %s?", lv_world_display_name(s->hot_reload.path),
                  s->next_world ? "opening another world" : "quitting");
    const bool saves = lv_gui_button("Save (Enter)", true) || lv_gui_is_pressed(SDLK_RETURN);
    lv_gui_same_line();
    const bool discards = lv_gui_button("Don't save (N)", true) || lv_gui_is_pressed(SDLK_n);
    lv_gui_same_line();
    if (lv_gui_button("Cancel (Esc)", true))
        lv_session_show_dialog(s, LV_NO_DIALOG);
    else if (saves)
        lv_documents_save(s);
    else if (discards)
        lv_documents_confirm_close(s);
}

void lv_dialog_outside_files(lv_panels *p) {
    lv_session *s = p->s;
    lv_gui_text(
        LV_GUI_PLAIN,
        "The world uses files from outside its own folder. Copy them only if whoever gets the new scene may have them.");
    lv_gui_text(LV_GUI_FAINT, lv_allow_list_refusals(&s->allow_list).text);
    if (p->error.code)
        lv_gui_text(LV_GUI_ERROR, p->error.message);
    const bool references = lv_gui_button("Leave them where they are (Enter)", true) ||
                            (lv_gui_is_pressed(SDLK_RETURN) && !p->is_dialog_new);
    lv_gui_same_line();
    const bool copies = lv_gui_button("Copy them (C)", true) || lv_gui_is_pressed(SDLK_c);
    lv_gui_same_line();
    if (lv_gui_button("Cancel (Esc)", true))
        lv_session_show_dialog(s, LV_NO_DIALOG);
    else if (references || copies)
        lv_documents_save_as(s, s->pending_save_path, copies ? LV_OUTSIDE_FILES_COPY : LV_OUTSIDE_FILES_REFERENCE,
                             &p->error);
}
