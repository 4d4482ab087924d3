// Draws the draw lists of one world. The window and `shot` use the same renderer, which render_session.h opens.
//
//     const lv_draw_list *list = lv_frame_build(session.frame_builder, &view, &frame_options, &err);
//     if (list && lv_renderer_draw(session.renderer, list, (lv_draw_options){.is_streamed = true}, &err))
//         lv_renderer_present(session.renderer, view.width, view.height);
//
// The list is first sorted into batches (batch_list.h). A frame then runs these passes in order. Each has its own file
// here, and its own GLSL in shaders/.
//
//     shadow_pass       the shadow maps
//     terrain_pass      terrain tiles
//     model_pass        opaque buildings, objects and scenery
//     sides_pass        the sides of the terrain's block
//     sky_water_pass    the sky
//     interior_pass     rooms seen from outside
//     sky_water_pass    weather and the sea's surface
//     model_pass        blended surfaces, then particles
//     interior_pass     the rooms around the eye
//     debug_line_pass   outlines and markers
//
// To add a pass:
//  1. Put what it draws in the draw list (visibility/draw_list.h), and fill that in from visibility/frame_builder.c. A
//     new array must also be emptied and freed in draw_list.c.
//  2. Write shaders/NAME.vert and NAME.frag, with no #version line. They must call emit_vertex, slice_at or skip_slice,
//     and emit_surface, from common.glsl. List any variants in tests/render/shaders.sh. A new sampler needs a unit in
//     gl.h and its name in programs.c.
//  3. Copy debug_line_pass.c, which is the simplest pass. A pass starts with, and must restore, this state: depth test
//     GL_GREATER, depth writes and back-face culling on, blending off, and every output writable.
//  4. In renderer.c, add it to struct lv_renderer, open_passes and lv_renderer_close, and call it from draw_outdoors or
//     draw_into. The build finds the new files by itself.
#pragma once

#include "core/budget.h"
#include "render/batch_list.h"
#include "render/context.h"
#include "render/frame_stats.h"
#include "visibility/draw_list.h"
#include "visibility/quality.h"
#include "visibility/terrain_textures.h"

typedef struct lv_renderer lv_renderer;

typedef struct lv_renderer_options {
    const lv_quality *quality;
    lv_budget budget;
    bool no_extensions; // use neither clip control nor indirect drawing, as on macOS
} lv_renderer_options;

// The context and the world must outlive the renderer. The images in `textures` are freed as they are uploaded.
lv_renderer *lv_renderer_open(const lv_context *context, const lv_world *world, lv_terrain_textures *textures,
                              const lv_renderer_options *options, lv_error *err);
void lv_renderer_close(lv_renderer *renderer);

// Takes the textures of lv_terrain_textures_make_rest.
void lv_renderer_set_terrain_maps(lv_renderer *renderer, lv_terrain_textures *textures);

typedef struct lv_draw_options {
    bool no_nudge;                // shows the z-fighting that the nudge removes
    bool probe;                   // for a capture: also record the height and kind at each pixel's centre
    bool is_streamed;             // never wait: skip models that are still loading, and count them in the stats
    const lv_batch_list *batches; // the list's, if they have been made already
} lv_draw_options;

// Waits until no worker thread is reading the world. The workers resume with the next frame.
void lv_renderer_pause(lv_renderer *renderer);

// Call this when the world has changed. The work is done with the next frame.
void lv_renderer_invalidate(lv_renderer *renderer, const lv_world_change *change);

// Returns the statistics of the last frame.
lv_frame_stats lv_renderer_stats(const lv_renderer *renderer);

// Draws offscreen, and returns when GL has finished.
bool lv_renderer_draw(lv_renderer *renderer, const lv_draw_list *list, lv_draw_options options, lv_error *err);

// Returns true once a frame has been drawn.
bool lv_renderer_has_image(const lv_renderer *renderer);

// Copies the last frame to the window's back buffer, which has this size. A smaller frame is enlarged.
void lv_renderer_present(const lv_renderer *renderer, int width, int height);

// Every array has the top row first. `z` and `kinds` are NULL unless `probe` was set.
typedef struct lv_capture {
    lv_image image;
    float *z;       // world height of the surface as it was drawn, nudge included; NaN for sky
    uint8_t *kinds; // lv_kind
} lv_capture;

// The caller frees the capture even on failure.
bool lv_renderer_capture(lv_renderer *renderer, const lv_draw_list *list, lv_draw_options options, lv_capture *capture,
                         lv_error *err);
void lv_capture_free(lv_capture *capture);
