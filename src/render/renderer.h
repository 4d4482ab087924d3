// Turns draw lists of one world into pictures. The window and `shot` use this same renderer.
#pragma once

#include "core/budget.h"
#include "render/context.h"
#include "render/frame_stats.h"
#include "visibility/draw_list.h"
#include "visibility/quality.h"
#include "visibility/terrain_textures.h"

typedef struct lv_renderer lv_renderer;

typedef struct lv_renderer_options {
    const lv_quality *quality;
    lv_budget budget;
    bool no_extensions; // do without clip control and indirect drawing, as macOS must
} lv_renderer_options;

// The context and the world must outlive it. It frees what it has uploaded of the world's art.
lv_renderer *lv_renderer_open(const lv_context *context, const lv_world *world, lv_terrain_textures *textures,
                              const lv_renderer_options *options, lv_error *err);
void lv_renderer_close(lv_renderer *renderer);

typedef struct lv_draw_options {
    bool no_nudge;    // shows the z-fighting that the nudge removes
    bool probe;       // for a capture: also find the height and kind at each pixel centre
    bool is_streamed; // waits for nothing: models that have yet to come are left out, and counted in the tally
} lv_draw_options;

// Waits until none of its threads is reading the world. They start again with the next frame.
void lv_renderer_pause(lv_renderer *renderer);

// Of the last frame.
lv_frame_stats lv_renderer_stats(const lv_renderer *renderer);

// Draws out of sight, and returns when GL has finished.
bool lv_renderer_draw_and_wait(lv_renderer *renderer, const lv_draw_list *list, lv_draw_options options, lv_error *err);

// The same, and does not wait.
bool lv_renderer_draw(lv_renderer *renderer, const lv_draw_list *list, lv_draw_options options, lv_error *err);

// Copies the last frame into the window's back buffer, which must be of its size.
void lv_renderer_show(const lv_renderer *renderer);

// All have the top row first. The last two are NULL unless probed.
typedef struct lv_capture {
    lv_image image;
    float *z;       // world height of the surface as it was drawn, nudge included; NaN for sky
    uint8_t *kinds; // lv_kind
} lv_capture;

// The caller frees the capture even on failure.
bool lv_renderer_capture(lv_renderer *renderer, const lv_draw_list *list, lv_draw_options options, lv_capture *capture,
                         lv_error *err);
void lv_capture_free(lv_capture *capture);
