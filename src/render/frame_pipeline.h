// Draws the frames of the window and of `bench`. While the camera is at rest, each frame is built and then drawn at the
// full size. While it moves, two things make frames shorter:
//
// - Another thread builds and batches the new view while this one draws the view before it, so the image is one frame
//   behind the camera.
// - Slow frames are drawn at a lower resolution (dynamic_resolution.h).
//
//     lv_frame_pipeline pipeline = {0};
//     lv_drawn_frame drawn;
//     const lv_frame_request request = {view, options, .is_moving = true};
//     if (lv_frame_pipeline_draw(&pipeline, &session, &request, &drawn, &err) && drawn.list)
//         lv_renderer_present(session.renderer, view.width, view.height);
//     lv_frame_pipeline_free(&pipeline);
//
// The other thread runs only during the call, so the world may be changed between calls as usual.
#pragma once

#include "render/dynamic_resolution.h"
#include "render/render_session.h"

typedef struct lv_frame_request {
    lv_view view; // at the full size
    lv_frame_options options;
    lv_draw_options draw;
    bool is_moving;
    bool is_fixed_size; // never lower the resolution
} lv_frame_request;

typedef struct lv_drawn_frame {
    // Valid until the next build. It is NULL if the camera has only begun to move: then there is no previous view, the
    // image stays as it was, and the caller goes straight on to the next frame.
    const lv_draw_list *list;
    lv_frame_stats stats; // its `pending` and `late_tiles` include the list's
    double scale;         // the share of the width that was drawn
    lv_room_location eye; // of the requested view, for the next request's options
    double build_seconds; // of processor time, for building and batching the requested view on whichever thread
} lv_drawn_frame;

// Zero-initialise it.
typedef struct lv_frame_pipeline {
    lv_dynamic_resolution resolution;
    lv_batch_list batches[2];
    int newest;        // of `batches`
    uint64_t waiting;  // the serial number of the list that the next moving frame draws, or 0
    int width, height; // the full size of that list's image
} lv_frame_pipeline;

// Draws offscreen, and returns when GL has finished.
bool lv_frame_pipeline_draw(lv_frame_pipeline *pipeline, lv_render_session *session, const lv_frame_request *request,
                            lv_drawn_frame *drawn, lv_error *err);

// Makes the next frame show its own view, even if the camera is moving.
static inline void lv_frame_pipeline_flush(lv_frame_pipeline *pipeline) {
    pipeline->waiting = UINT64_MAX; // as if the waiting list had been lost
}

void lv_frame_pipeline_free(lv_frame_pipeline *pipeline);
