// Times the tour of tools/bench/camera_path.h, frame by frame, as the window would draw it but with no display.
#pragma once

#include "render/render_session.h"

typedef struct lv_trial_options {
    long frames;
    bool is_preloaded;                                  // each frame is timed only once all that it needs is there
    void (*on_frame)(void *context, double share_done); // may be NULL
    void *context;
} lv_trial_options;

typedef struct lv_trial {
    char renderer[128];
    const lv_quality *quality;
    double first_picture, settled; // by lv_seconds_now
    double median, p99, worst;     // seconds a frame
    long whole_frames;             // that lacked nothing
    lv_tally most;                 // each over all frames
} lv_trial;

bool lv_trial_run(const lv_world *world, const lv_picture_request *request, const lv_trial_options *options,
                  lv_trial *trial, lv_error *err);
