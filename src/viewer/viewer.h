// The window.
#pragma once

#include "viewer/stage.h"

// The request's window title is the world's name. Returns when the user has closed the window, or, unless `frames`
// is 0, after that many.
bool lv_viewer_run(lv_world *world, const lv_picture_request *request, long frames, lv_error *err);
