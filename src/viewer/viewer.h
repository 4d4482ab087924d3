// The window.
#pragma once

#include "render/render_session.h"
#include "scene/options.h"
#include "viewer/warning_log.h"

typedef struct lv_viewer_options {
    long frames; // after which it returns, unless that is 0
    bool starts_walking;
    lv_warning_log *warning_log; // which the world's log writes to
} lv_viewer_options;

// Takes over the world, which was opened from `path` with these options, and their inputs. It shows each change to
// the world's files, and opens a file that is dropped on it. Returns when the user has closed the window.
bool lv_viewer_run(lv_world *world, const char *path, const lv_open_options *options, const lv_render_request *request,
                   lv_viewer_options wanted, lv_error *err);
