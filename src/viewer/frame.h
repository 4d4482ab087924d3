// Draws the world as a session has it, with no panels.
#pragma once

#include "viewer/session.h"

// Out of sight, for lv_renderer_show. It also saves any screenshot that has been asked for.
void lv_frame_draw(lv_session *s);
