// Keeps a session in step with its world: with its files, with another that is opened, with its scale and with edits.
#pragma once

#include "viewer/session.h"

// Takes over the world as lv_live_begin does. The caller ends it even on failure, once the stage is closed.
bool lv_following_begin(lv_session *s, lv_world *world, const char *path, const lv_open_options *options,
                        lv_error *err);
void lv_following_end(lv_session *s);

// Call it a few times a second at least. It never waits.
void lv_following_step(lv_session *s);

// Whether the world has yet to be opened at the scale that the user wants, or from the scene that it was saved as.
bool lv_following_is_behind(const lv_session *s);
