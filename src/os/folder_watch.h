// Asks the system to report changes in folders, for those that have too many files to poll.
//
//     lv_folder_watch *watch = lv_folder_watch_open(&folders);
//     if (watch && lv_folder_watch_has_changed(watch))
//         reload();
//     lv_folder_watch_close(watch);
//
// A system may miss changes, as on a network drive, so keep polling slowly too.
#pragma once

#include "os/path.h"

typedef struct lv_folder_watch lv_folder_watch;

// Each folder must come before those within it. NULL on failure, and on systems other than Linux and Windows.
lv_folder_watch *lv_folder_watch_open(const lv_paths *folders);

// Accepts NULL.
void lv_folder_watch_close(lv_folder_watch *watch);

// Returns true if anything in the folders has been written, made or removed since the last call. It never waits.
bool lv_folder_watch_has_changed(lv_folder_watch *watch);
