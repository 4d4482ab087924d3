// A world that follows its files. When one changes, and has then stayed as it is from one poll to the next, the world
// is opened again, on another thread. If that fails, the last good world stays. Every call is for one thread.
#pragma once

#include "scene/open.h"

// Whatever uses the world.
typedef struct lv_hot_reload_client {
    // On the other thread, once a world has opened. `is_another` is false if it is the same one again.
    bool (*prepare)(void *context, lv_world *world, bool is_another, lv_error *err);
    // After that has been called, whether or not it succeeded. If this fails, the user must still be on the old world.
    // With `world` NULL it need only let go of what was prepared.
    bool (*adopt)(void *context, lv_world *world, lv_error *err);
    void *context;
} lv_hot_reload_client;

typedef struct lv_hot_reload {
    lv_world *world;
    char *path;
    lv_error fault; // why the world is behind its files; the code is LV_OK if it is not

    lv_open_options options;
    lv_hot_reload_client user;
    lv_inputs inputs, failed; // of the world, and of the attempt that gave the fault
    lv_stamp last_seen;
    struct lv_hot_reload_attempt *attempt, *adopted; // the one under way, and the one that gave the world. Or NULL
    char *next_path;                                 // to open when that is over
} lv_hot_reload;

// Takes over an open world, and the inputs that `options` points to, also when it fails.
bool lv_hot_reload_begin(lv_hot_reload *hot_reload, lv_world *world, const char *path, const lv_open_options *options,
                         lv_hot_reload_client user, lv_error *err);

// Waits for any attempt.
void lv_hot_reload_end(lv_hot_reload *hot_reload);

// Looks at the files, and may begin an attempt. Call it a few times a second.
void lv_hot_reload_poll(lv_hot_reload *hot_reload);

// Begins an attempt on another world, with no options.
bool lv_hot_reload_open(lv_hot_reload *hot_reload, const char *path, lv_error *err);

// Begins an attempt on the same world with other options, which it keeps if that succeeds. None may be under way.
bool lv_hot_reload_reopen(lv_hot_reload *hot_reload, const lv_open_options *options, lv_error *err);

// Once the world, with the changes among its options, has been saved to its scene file, which had this stamp before.
// Unless someone else had changed that too, the world is as its files are, and is not opened again. An attempt that has
// read the older text comes to nothing.
void lv_hot_reload_note_saved(lv_hot_reload *hot_reload, lv_stamp before);

// The path that is being opened, or NULL.
const char *lv_hot_reload_opening(const lv_hot_reload *hot_reload);

typedef enum lv_reload_result {
    LV_RELOAD_NONE,
    LV_RELOAD_CHANGED, // the world or the fault has changed
    LV_RELOAD_OPENED,  // it is on the other world
    LV_RELOAD_REFUSED, // that world or those options would not do, and nothing has changed
} lv_reload_result;

// Takes up an attempt that is over. It never waits. `err` is for LV_RELOAD_REFUSED.
// A model or texture that was sound and is now damaged is a fault, though at first it would have been a placeholder.
lv_reload_result lv_hot_reload_collect(lv_hot_reload *hot_reload, lv_error *err);
