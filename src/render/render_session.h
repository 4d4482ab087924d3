// Everything between a world and its picture: a GL context, a planner and a renderer. The window and `shot` share it.
#pragma once

#include "render/renderer.h"
#include "visibility/frame_builder.h"

// Zero is the default for each.
typedef struct lv_stage_options {
    const char *window_title;  // NULL for no window
    int width, height;         // of the window
    const lv_quality *quality; // default: high on a GPU; in software, low for a window and medium for a still
    bool is_moving;            // it has no window, but is to be treated as if it had
    bool is_plain;             // the land has no textures
    lv_budget budget;
    bool no_extensions; // as in lv_renderer_options
} lv_stage_options;

// What is asked of the window or of a shot.
typedef struct lv_picture_request {
    lv_stage_options stage; // its size is that of the picture
    lv_camera camera;
    lv_plan_options plan; // but for its quality, which the stage settles
    bool no_nudge;
} lv_picture_request;

typedef struct lv_stage {
    lv_context *context;
    lv_planner *planner;
    lv_renderer *renderer;
    lv_stage_options options; // with the quality settled
} lv_stage;

// All that a stage needs of a world and can be made without GL, on any thread. It reads all of the land.
typedef struct lv_props {
    const lv_world *world;
    lv_planner *planner;
    lv_land_art art;
} lv_props;

// The caller frees them even on failure.
bool lv_props_make(lv_props *props, const lv_world *world, const lv_stage_options *options, lv_error *err);
void lv_props_free(lv_props *props);

// While GL starts, it loads the things and rooms of the picture that is asked for, if that has a size. The world must
// outlive the stage. The caller closes it even on failure.
bool lv_stage_open(lv_stage *stage, const lv_world *world, const lv_picture_request *request, lv_error *err);
void lv_stage_close(lv_stage *stage);

// Shows another world in the same window, and uses up its props. On failure it keeps the one that it had.
bool lv_stage_set(lv_stage *stage, lv_props *props, lv_error *err);

// Opens a stage with no window, draws one picture, and closes it. `probe` asks for heights and kinds too.
bool lv_stage_take_picture(const lv_world *world, const lv_picture_request *request, bool probe, lv_capture *capture,
                           lv_error *err);
