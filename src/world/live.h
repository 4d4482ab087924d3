// A world that follows its files. When one changes, and has then stayed as it is from one poll to the next, the world
// is opened again. If that fails, the last good world stays. One thread at a time.
#pragma once

#include "world/world.h"

// Switches whatever uses the world over to a new one. If it fails, it must still be on the old one.
typedef bool lv_live_adopter(void *context, lv_world *world, lv_error *err);

// It must stay where it is once it has been begun.
typedef struct lv_live {
    lv_world *world;
    char *path;
    lv_error fault; // why the world is behind its files; the code is LV_OK if it is not

    lv_open_options options;
    lv_live_adopter *adopt;
    void *context;
    lv_inputs inputs, failed; // of the world, and of the attempt that gave the fault
    lv_stamp last_seen;
    lv_paths *held; // the warnings of an attempt, which count only if it succeeds
} lv_live;

// Takes over an open world, and the inputs that `options` points to, also when it fails.
bool lv_live_begin(lv_live *live, lv_world *world, const char *path, const lv_open_options *options,
                   lv_live_adopter *adopt, void *context, lv_error *err);
void lv_live_end(lv_live *live);

// Call it a few times a second. True if the world or the fault has changed.
// A model or texture that was sound and is now damaged is a fault, though at first it would have been a placeholder.
bool lv_live_poll(lv_live *live);

// Goes over to another world, with no options. On failure nothing changes.
bool lv_live_open(lv_live *live, const char *path, lv_error *err);
