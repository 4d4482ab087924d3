// Keeps a session in step with its world: with its files, with another that is opened, with its scale and with edits.
#pragma once

#include "viewer/session.h"

// Takes over the world as lv_hot_reload_begin does. The caller ends it even on failure, once the stage is closed.
bool lv_reload_begin(lv_session *s, lv_world *world, const char *path, const lv_open_options *options, lv_error *err);
void lv_reload_end(lv_session *s);

// Call it a few times a second at least. It never waits.
void lv_reload_step(lv_session *s);

// Whether the world has yet to be opened at the scale that the user wants, or from the scene that it was saved as.
bool lv_reload_is_behind(const lv_session *s);
