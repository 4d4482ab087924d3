// The window.
#pragma once

#include "viewer/stage.h"

// Takes over the world, which was opened from `path` with these options, and their inputs. It shows each change to
// the world's files, and opens a file that is dropped on it. Returns when the user has closed the window, or, unless
// `frames` is 0, after that many.
bool lv_viewer_run(lv_world *world, const char *path, const lv_open_options *options, const lv_picture_request *request,
                   long frames, lv_error *err);
