#include "viewer/panels/file_browser.h"

#include <SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

void lv_file_browser_free(lv_file_browser *browser) {
    free(browser->folder);
    lv_paths_free(&browser->entries);
    *browser = (lv_file_browser){0};
}

static int folders_first(const void *a, const void *b) {
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    const int order = lv_entry_is_folder(second) - lv_entry_is_folder(first);
    return order ? order : SDL_strcasecmp(first, second);
}

// False when memory ran out.
static bool add_entry(lv_file_browser *browser, const char *path) {
    const char *name = lv_path_name(path);
    if (*name == '.')
        return true;
    if (lv_path_is_folder(path))
        return lv_paths_add(&browser->entries, lv_path_join(name, ""));
    return (browser->accepts && !browser->accepts(path)) || lv_paths_add(&browser->entries, lv_text_copy(name));
}

bool lv_file_browser_enter(lv_file_browser *browser, const char *folder, lv_error *err) {
    lv_file_browser next = {lv_path_absolute(folder), .accepts = browser->accepts};
    lv_paths paths = {0};
    bool ok = (next.folder || lv_out_of_memory(err)) && lv_folder_list(next.folder, &paths, err) &&
              (lv_paths_add(&next.entries, lv_text_copy("../")) || lv_out_of_memory(err));
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = add_entry(&next, paths.items[i]) || lv_out_of_memory(err);
    if (ok && !next.folder[lv_path_root_length(next.folder)]) // a root lists the other drives
        ok = lv_path_list_drives(&next.entries) || lv_out_of_memory(err);
    lv_paths_free(&paths);
    lv_sort(next.entries.items, next.entries.count, LV_ITEM_SIZE(&next.entries), folders_first);
    lv_file_browser_free(ok ? browser : &next);
    if (ok) {
        *browser = next;
        err->code = LV_OK;
    }
    return ok;
}

bool lv_file_browser_enter_beside(lv_file_browser *browser, const char *world, lv_error *err) {
    char *folder = lv_is_path_list(world) ? NULL : lv_path_folder(world);
    const bool ok = lv_file_browser_enter(browser, folder ? folder : ".", err);
    free(folder);
    return ok;
}

char *lv_file_browser_path(const lv_file_browser *browser, const char *name) {
    char *home = strncmp(name, "~/", 2) == 0 ? lv_user_folder(LV_FOLDER_HOME) : NULL;
    char *path = home ? lv_path_join(home, name + 2) : lv_path_join(browser->folder ? browser->folder : ".", name);
    free(home);
    return path;
}
