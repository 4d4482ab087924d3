// Turns draw lists of one world into pictures. The window and `shot` use this same renderer.
#pragma once

#include "draw/draw_list.h"
#include "draw/quality.h"
#include "render/context.h"
#include "world/world.h"

typedef struct lv_renderer lv_renderer;

typedef struct lv_renderer_options {
    const lv_quality *quality;
    bool no_clip_control; // take the path of a GL that lacks it, as macOS does
} lv_renderer_options;

// The context and the world must outlive it.
lv_renderer *lv_renderer_open(const lv_context *context, const lv_world *world, const lv_renderer_options *options,
                              lv_error *err);
void lv_renderer_close(lv_renderer *renderer);

typedef struct lv_draw_options {
    bool no_nudge; // shows the z-fighting that the nudge removes
    bool probe;    // for a capture: also find the height and kind at each pixel centre
} lv_draw_options;

// Draws into the window's back buffer, which must be the size of the list's view.
bool lv_renderer_show(lv_renderer *renderer, const lv_draw_list *list, lv_draw_options options, lv_error *err);

// All have the top row first. The last two are NULL unless probed.
typedef struct lv_capture {
    lv_image picture;
    float *z;       // world height of the surface as it was drawn, nudge included; NaN for sky
    uint8_t *kinds; // lv_kind
} lv_capture;

// The caller frees the capture even on failure.
bool lv_renderer_capture(lv_renderer *renderer, const lv_draw_list *list, lv_draw_options options, lv_capture *capture,
                         lv_error *err);
void lv_capture_free(lv_capture *capture);
