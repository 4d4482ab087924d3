// The benchmark flies the path of lv_camera_path_at and times each frame. It draws as the window would, but needs no
// display.
//
//     lv_benchmark result;
//     if (lv_benchmark_run(world, &request, &(lv_benchmark_options){.frames = 600}, &result, &err))
//         printf("median %.1f ms\n", 1000 * result.median);
#pragma once

#include "render/render_session.h"
#include "visibility/camera.h"
#include "world/world.h"

typedef struct lv_benchmark_options {
    long frames;
    bool is_preloaded;                                     // load everything that a frame needs before timing it
    void (*on_frame)(void *context, double fraction_done); // may be NULL
    void *context;
} lv_benchmark_options;

typedef struct lv_benchmark {
    char renderer[128];
    const lv_quality *quality;
    // Readings of lv_seconds_now. At `near_ground`, all is loaded but the land that waits for overviews.
    double first_image, near_ground, settled;
    double median, p99, worst; // seconds per frame
    long whole_frames;         // frames in which nothing was pending
    lv_frame_stats max;        // the maximum of each count over all frames
} lv_benchmark;

bool lv_benchmark_run(const lv_world *world, const lv_render_request *request, const lv_benchmark_options *options,
                      lv_benchmark *result, lv_error *err);

// ---- The camera path

// The benchmark's camera path, which works over any world. It orbits the first view, crosses the map, skims the ground
// on the far side, and climbs until the whole map is in view.

// `fraction` runs from 0, where the camera is `first`, to 1.
lv_camera lv_camera_path_at(const lv_world *world, const lv_camera *first, double fraction);
