// Times the tour of tools/bench/camera_path.h, frame by frame, as the window would draw it but with no display.
#pragma once

#include "render/render_session.h"

typedef struct lv_benchmark_options {
    long frames;
    bool is_preloaded;                                     // each frame is timed only once all that it needs is there
    void (*on_frame)(void *context, double fraction_done); // may be NULL
    void *context;
} lv_benchmark_options;

typedef struct lv_benchmark {
    char renderer[128];
    const lv_quality *quality;
    double first_image, settled; // by lv_seconds_now
    double median, p99, worst;   // seconds a frame
    long whole_frames;           // that lacked nothing
    lv_frame_stats max;          // each over all frames
} lv_benchmark;

bool lv_benchmark_run(const lv_world *world, const lv_render_request *request, const lv_benchmark_options *options,
                      lv_benchmark *benchmark, lv_error *err);
