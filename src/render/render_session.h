// Everything between a world and its picture: a GL context, a planner and a renderer. The window and `shot` share it.
#pragma once

#include "render/renderer.h"
#include "visibility/frame_builder.h"

// Zero is the default for each.
typedef struct lv_render_session_options {
    const char *window_title;  // NULL for no window
    int width, height;         // of the window
    const lv_quality *quality; // default: high on a GPU; in software, low for a window and medium for a still
    bool is_moving;            // it has no window, but is to be treated as if it had
    bool is_plain;             // the land has no textures
    lv_budget budget;
    bool no_extensions; // as in lv_renderer_options
} lv_render_session_options;

// What is asked of the window or of a shot.
typedef struct lv_render_request {
    lv_render_session_options session; // its size is that of the picture
    lv_camera camera;
    lv_frame_options frame; // but for its quality, which the stage settles
    bool no_nudge;
} lv_render_request;

typedef struct lv_render_session {
    lv_context *context;
    lv_frame_builder *frame_builder;
    lv_renderer *renderer;
    lv_render_session_options options; // with the quality settled
} lv_render_session;

// All that a stage needs of a world and can be made without GL, on any thread. It reads all of the land.
typedef struct lv_prepared_world {
    const lv_world *world;
    lv_frame_builder *frame_builder;
    lv_terrain_textures textures;
} lv_prepared_world;

// The caller frees them even on failure.
bool lv_prepared_world_make(lv_prepared_world *prepared, const lv_world *world,
                            const lv_render_session_options *options, lv_error *err);
void lv_prepared_world_free(lv_prepared_world *prepared);

// While GL starts, it loads the things and rooms of the picture that is asked for, if that has a size. The world must
// outlive the stage. The caller closes it even on failure.
bool lv_render_session_open(lv_render_session *session, const lv_world *world, const lv_render_request *request,
                            lv_error *err);
void lv_render_session_close(lv_render_session *session);

// Shows another world in the same window, and uses up its props. On failure it keeps the one that it had.
bool lv_render_session_set_world(lv_render_session *session, lv_prepared_world *prepared, lv_error *err);

// Opens a stage with no window, draws one picture, and closes it. `probe` asks for heights and kinds too.
bool lv_render_screenshot(const lv_world *world, const lv_render_request *request, bool probe, lv_capture *capture,
                          lv_error *err);
