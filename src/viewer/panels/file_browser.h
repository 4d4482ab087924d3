// The listing of a folder, which every dialog that chooses a file shares.
#pragma once

#include "os/path.h"

// Zero has no folder, and lists every file.
typedef struct lv_file_browser {
    char *folder;
    lv_paths entries;                  // names, with folders first. A folder's ends in a slash
    bool (*accepts)(const char *path); // if set, other files are not listed
} lv_file_browser;

// If the folder cannot be read, the browser stays where it was.
bool lv_file_browser_enter(lv_file_browser *browser, const char *folder, lv_error *err);

// Enters the folder that a world was opened from.
bool lv_file_browser_enter_beside(lv_file_browser *browser, const char *world, lv_error *err);

// The path for a name that is relative to the folder, is absolute, or starts with "~/". The caller frees it. NULL when
// memory ran out.
char *lv_file_browser_path(const lv_file_browser *browser, const char *name);

static inline bool lv_entry_is_folder(const char *entry) {
    return !*lv_path_name(entry);
}

void lv_file_browser_free(lv_file_browser *browser);
