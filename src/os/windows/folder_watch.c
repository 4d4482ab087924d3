#include "os/folder_watch.h"

#ifdef _WIN32

#include <stdlib.h>
#include <string.h>

#include "os/windows/win32.h"

struct lv_folder_watch {
    LV_ARRAY(HANDLE) trees;
};

static bool is_within(const char *folder, const char *path) {
    const size_t length = strlen(folder);
    return !strncmp(path, folder, length) &&
           (strchr(LV_SEPARATORS, path[length]) || strchr(LV_SEPARATORS, folder[length - 1]));
}

// One handle covers a folder and everything below it.
lv_folder_watch *lv_folder_watch_open(const lv_paths *folders) {
    const DWORD changes = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_LAST_WRITE;
    lv_folder_watch *watch = calloc(1, sizeof *watch);
    const char *root = NULL;
    for (size_t i = 0; watch && i < folders->count; i++) {
        if (root && is_within(root, folders->items[i]))
            continue;
        root = folders->items[i];
        wchar_t *path = lv_win32_path(root);
        HANDLE tree = path ? FindFirstChangeNotificationW(path, TRUE, changes) : INVALID_HANDLE_VALUE;
        free(path);
        if (tree != INVALID_HANDLE_VALUE && !LV_PUSH(&watch->trees, tree))
            FindCloseChangeNotification(tree);
    }
    return watch;
}

void lv_folder_watch_close(lv_folder_watch *watch) {
    if (!watch)
        return;
    for (size_t i = 0; i < watch->trees.count; i++)
        FindCloseChangeNotification(watch->trees.items[i]);
    free(watch->trees.items);
    free(watch);
}

bool lv_folder_watch_has_changed(lv_folder_watch *watch) {
    bool has_changed = false;
    for (size_t i = 0; i < watch->trees.count; i++)
        if (WaitForSingleObject(watch->trees.items[i], 0) == WAIT_OBJECT_0)
            has_changed |= FindNextChangeNotification(watch->trees.items[i]) != 0;
    return has_changed;
}

#endif
