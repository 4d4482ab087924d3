// Everything needed to draw a world: a GL context, a frame builder and a renderer. The window and `shot` both use it.
//
//     const lv_render_request request = {.session = {.width = 1280, .height = 720}, .camera = camera};
//     lv_capture capture = {0};
//     if (lv_render_screenshot(world, &request, false, &capture, &err))
//         lv_save_png("shot.png", &capture.image, &err);
//     lv_capture_free(&capture);
//
// frame_pipeline.h shows how to draw many frames.
#pragma once

#include "render/renderer.h"
#include "visibility/distant_land.h"
#include "visibility/frame_builder.h"

// Zero is the default for each member.
typedef struct lv_render_session_options {
    const char *window_title;  // NULL for headless rendering
    int width, height;         // of the window
    const lv_quality *quality; // default: high on a GPU; in software, low for a window and medium for a shot
    bool is_interactive;       // choose the quality as for a window, even when headless
    bool is_plain;             // draw the terrain without textures
    lv_budget budget;
    bool no_extensions; // as in lv_renderer_options
} lv_render_session_options;

// What the window or a screenshot should show.
typedef struct lv_render_request {
    lv_render_session_options session; // its size is the image's
    lv_camera camera;
    bool shows_whole_map;   // the camera only frames the map, and a window may frame it again around its panels
    lv_frame_options frame; // its `quality` is ignored in favour of the session's
    bool no_nudge;
} lv_render_request;

typedef struct lv_render_session {
    lv_context *context;
    lv_frame_builder *frame_builder;
    lv_renderer *renderer;
    lv_render_session_options options; // `quality` is never NULL here
    lv_distant_land *distant_land;     // NULL unless only the land near the first camera is shown yet
} lv_render_session;

// The part of a session that can be built without GL, on any thread. Building it reads all of a terrain that
// is in memory.
typedef struct lv_prepared_world {
    const lv_world *world;
    lv_frame_builder *frame_builder;
    lv_terrain_textures textures;
    lv_distant_land *distant_land;
} lv_prepared_world;

// The caller frees it even on failure.
bool lv_prepared_world_make(lv_prepared_world *prepared, const lv_world *world,
                            const lv_render_session_options *options, lv_error *err);
void lv_prepared_world_free(lv_prepared_world *prepared);

// If the request has a size, the instances and rooms in its view are loaded while GL starts. The world must outlive the
// session. The caller closes the session even on failure. An interactive session may begin without its distant land.
bool lv_render_session_open(lv_render_session *session, const lv_world *world, const lv_render_request *request,
                            lv_error *err);
void lv_render_session_close(lv_render_session *session);

// Switches to another world in the same window, and takes the prepared world's frame builder. On failure the session
// keeps its current world.
bool lv_render_session_set_world(lv_render_session *session, lv_prepared_world *prepared, lv_error *err);

// Adds the distant land to the session if it is ready, or with `must_wait` once it is. It is made on another thread,
// which the first call starts. Call it between frames.
bool lv_render_session_add_distant_land(lv_render_session *session, bool must_wait, lv_error *err);

// Call the first before the world changes, and the second afterwards.
void lv_render_session_pause(lv_render_session *session);
void lv_render_session_invalidate(lv_render_session *session, const lv_world_change *change);

// Opens a headless session, draws one image, and closes it. With `probe`, heights and kinds are captured too.
bool lv_render_screenshot(const lv_world *world, const lv_render_request *request, bool probe, lv_capture *capture,
                          lv_error *err);
