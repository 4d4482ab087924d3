// Draws the world as a session has it, with no panels.
#pragma once

#include "viewer/session.h"

// Out of sight, for lv_renderer_show. It also saves any screenshot that has been asked for.
void lv_frame_draw(lv_session *s);

// The window's title. It is a read-out that other programs can see, and that stays when the panels are hidden.

// Of a world's path, or all of it if it ends in a slash.
const char *lv_title_name(const char *path);

void lv_title_update(const lv_session *s);
