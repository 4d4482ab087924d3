// Keeps a session consistent with its world through hot reloads, rescaling, edits, and opening another world.
#pragma once

#include "viewer/session.h"

// Takes ownership of the world as lv_hot_reload_begin does, and opens the player, the editor and the bookmarks. Call
// lv_reload_end even on failure, after the render session has been closed.
bool lv_reload_begin(lv_session *s, lv_world *world, const char *path, const lv_open_options *options, lv_error *err);
void lv_reload_end(lv_session *s);

// Polls the world's files and adopts a world that has finished opening. Call it at least a few times a second. It never
// waits.
void lv_reload_step(lv_session *s);

// Bracket any change to the open world. `on_terrain` is the rectangle that differs.
void lv_reload_pause_readers(lv_session *s);
void lv_reload_resume_readers(lv_session *s, const lv_world_change *change);

// Returns true if the world has yet to be reopened with the requested settings and files, or from the scene that it was
// saved as.
bool lv_reload_is_behind(const lv_session *s);
