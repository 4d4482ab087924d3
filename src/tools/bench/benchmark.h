// The benchmark flies the path of lv_camera_path_at and times each frame. It draws as the window would, but needs no
// display.
//
//     lv_benchmark result;
//     if (lv_benchmark_run(world, &request, &(lv_benchmark_options){.frames = 600}, &result, &err))
//         printf("median %.1f ms\n", 1000 * result.frame.median);
#pragma once

#include "render/render_session.h"
#include "visibility/camera.h"
#include "world/world.h"

typedef struct lv_benchmark_options {
    long frames;
    bool is_preloaded;                                     // load everything that a frame needs before timing it
    bool is_fixed_size;                                    // never lower the resolution
    void (*on_frame)(void *context, double fraction_done); // may be NULL
    void *context;
} lv_benchmark_options;

// Seconds per frame.
typedef struct lv_frame_times {
    double median, p99, worst;
} lv_frame_times;

typedef struct lv_benchmark {
    char renderer[128];
    const lv_quality *quality;
    // Readings of lv_seconds_now. At `near_ground`, all is loaded but the land that waits for overviews.
    double first_image, near_ground, settled;
    lv_frame_times frame;
    lv_frame_times cpu;   // the processor time of the frame's thread, outside GL calls
    lv_frame_times build; // that of building the draw list and its batches, on another thread
    double scale;         // the median share of the width that was drawn
    long whole_frames;    // frames in which nothing was pending
    lv_frame_stats max;   // the maximum of each count over all frames
} lv_benchmark;

bool lv_benchmark_run(const lv_world *world, const lv_render_request *request, const lv_benchmark_options *options,
                      lv_benchmark *result, lv_error *err);

// ---- The camera path

// The benchmark's camera path, which works over any world. It orbits the first view, crosses the map, skims the ground
// on the far side, and climbs until the whole map is in view.

// `fraction` runs from 0, where the camera is `first`, to 1.
lv_camera lv_camera_path_at(const lv_world *world, const lv_camera *first, double fraction);
