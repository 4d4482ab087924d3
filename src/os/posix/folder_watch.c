#include "os/folder_watch.h"

#if defined(__linux__)

#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

struct lv_folder_watch {
    int descriptor;
};

// A folder past the system's limit of watches is left to the polling.
lv_folder_watch *lv_folder_watch_open(const lv_paths *folders) {
    lv_folder_watch *watch = malloc(sizeof *watch);
    if (!watch || (watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) < 0) {
        free(watch);
        return NULL;
    }
    for (size_t i = 0; i < folders->count; i++)
        inotify_add_watch(watch->descriptor, folders->items[i], IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVE);
    return watch;
}

void lv_folder_watch_close(lv_folder_watch *watch) {
    if (watch)
        close(watch->descriptor);
    free(watch);
}

bool lv_folder_watch_has_changed(lv_folder_watch *watch) {
    char events[4096];
    bool has_changed = false;
    while (read(watch->descriptor, events, sizeof events) > 0)
        has_changed = true;
    return has_changed;
}

#elif !defined(_WIN32)

lv_folder_watch *lv_folder_watch_open(const lv_paths *folders) {
    (void)folders;
    return NULL;
}

void lv_folder_watch_close(lv_folder_watch *watch) {
    (void)watch;
}

bool lv_folder_watch_has_changed(lv_folder_watch *watch) {
    (void)watch;
    return false;
}

#endif
