// Hot reload: reopens a world when its files change. Once a changed file has stayed the same between two polls, the
// world is opened again on a worker thread. If that fails, the last good world is kept.
//
//     lv_hot_reload reload;
//     bool ok = lv_hot_reload_begin(&reload, world, path, &options, client, &err);
//     while (ok && is_running) {
//         lv_hot_reload_poll(&reload);
//         lv_hot_reload_collect(&reload, &err);
//         draw(reload.world);
//     }
//     lv_hot_reload_end(&reload);
//
// Make all of these calls from one thread.
#pragma once

#include "os/folder_watch.h"
#include "scene/open.h"

// Callbacks for the code that uses the world.
typedef struct lv_hot_reload_client {
    // Called on the worker thread once a world has opened. `is_new_world` is false when the same world is being
    // reopened.
    bool (*prepare)(void *context, lv_world *world, bool is_new_world, lv_error *err);
    // Called on the main thread after `prepare`, even if that failed. If `adopt` fails, the client must still be using
    // the old world. If `world` is NULL, the client only frees what it prepared.
    bool (*adopt)(void *context, lv_world *world, lv_error *err);
    void *context;
} lv_hot_reload_client;

typedef struct lv_hot_reload {
    lv_world *world;
    char *path;
    lv_error fault; // why the last reload failed; the code is LV_OK if the world is up to date

    lv_open_options options;
    lv_hot_reload_client client;
    lv_inputs inputs, failed_inputs; // the files of the world, and those of the attempt that caused the fault
    lv_file_stamp last_seen;
    lv_stamp_sweep sweep;
    lv_folder_watch *watch; // only if there are too many files to poll at once
    bool has_watch_event;   // it has reported a change since the last attempt began
    // The attempt in progress, and the one that opened `world`; or NULL.
    struct lv_hot_reload_attempt *attempt, *adopted;
    char *next_path; // the path to open once the attempt in progress ends
} lv_hot_reload;

// Takes ownership of an open world and of the contents of `options->inputs`, which must be set, also when it fails. The
// log, texture, content, features, cache and importer in `options` must outlive the hot reload.
bool lv_hot_reload_begin(lv_hot_reload *hot_reload, lv_world *world, const char *path, const lv_open_options *options,
                         lv_hot_reload_client client, lv_error *err);

// Waits for any attempt in progress, and closes the world.
void lv_hot_reload_end(lv_hot_reload *hot_reload);

// Checks the files' stamps, and may begin a reload. Call it a few times a second.
void lv_hot_reload_poll(lv_hot_reload *hot_reload);

// Begins opening a different world, with default options. If an attempt is in progress, this one follows it.
bool lv_hot_reload_open(lv_hot_reload *hot_reload, const char *path, lv_error *err);

// Begins reopening the world with different options, which are kept if that succeeds. No attempt may be in progress.
// What `options->changes` points to must outlive the hot reload.
bool lv_hot_reload_reopen(lv_hot_reload *hot_reload, const lv_open_options *options, lv_error *err);

// Adds to `inputs` the model files that have been imported since the world was opened.
void lv_hot_reload_watch_models(lv_hot_reload *hot_reload);

// Call this after saving the world and its setting changes to the scene file. `before` is the file's stamp before the
// save. The save then causes no reload, unless another program had changed the file too. An attempt that may have read
// the older text is discarded.
void lv_hot_reload_note_saved(lv_hot_reload *hot_reload, lv_file_stamp before);

// The path that is being opened, or NULL.
const char *lv_hot_reload_opening(const lv_hot_reload *hot_reload);

typedef enum lv_reload_result {
    LV_RELOAD_NONE,
    LV_RELOAD_CHANGED, // the world or the fault has changed
    LV_RELOAD_OPENED,  // the different world is open
    LV_RELOAD_REFUSED, // the different world or options failed to open, and nothing has changed
} lv_reload_result;

// Adopts or discards a finished attempt, without waiting. `err` is set for a failed lv_hot_reload_open or
// lv_hot_reload_reopen. A model or texture that was valid and is now damaged counts as a fault, although on first
// opening it would become a placeholder.
lv_reload_result lv_hot_reload_collect(lv_hot_reload *hot_reload, lv_error *err);
