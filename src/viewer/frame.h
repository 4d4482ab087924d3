// Shows a session's state, apart from the panels: the image of the world, and the window's title.
#pragma once

#include "viewer/session.h"

// Draws the world offscreen, for lv_renderer_present to present. It also saves any screenshot that has been requested.
void lv_frame_draw(lv_session *s);

// The file name in a world's path, or the whole path if it ends in a slash.
const char *lv_world_display_name(const char *path);

// Call this when the world has been opened or reloaded. Dat files are named by their folder and their iterations, which
// tell two versions apart.
void lv_title_name_world(lv_session *s);

// The title is a status line. It stays when the panels are hidden, and other programs, including the tests, can read
// it.
void lv_title_update(const lv_session *s);
