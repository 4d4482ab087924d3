// The window.
#pragma once

#include "viewer/stage.h"

typedef struct lv_viewer_options {
    lv_stage_options stage; // its title is the world's name
    lv_camera camera;
    lv_kinds hidden;
    bool no_nudge;
    long frames; // after which to quit; 0 for never
} lv_viewer_options;

// Returns when the user has closed the window.
bool lv_viewer_run(lv_world *world, const lv_viewer_options *options, lv_error *err);
