// Decides what a picture shows: culling, levels of detail and the per-cell loop. No GL. One thread at a time.
#pragma once

#include "core/budget.h"
#include "visibility/draw_list.h"
#include "visibility/quality.h"
#include "world/world.h"

typedef struct lv_frame_builder lv_frame_builder;

typedef struct lv_frame_options {
    const lv_quality *quality;
    lv_kinds hidden;
    bool exact_terrain; // landblocks only, however far
    bool is_retail;     // keep to the game's own draw distances and fog. A top view never does
    bool is_bare;       // no things are looked for, not even to keep the land exact under them
    bool no_shadows;    // whatever the quality. A top view has none, nor has the game
    lv_time_of_day time_of_day;
    lv_debug_draw debug_draw;
    lv_room_location eye; // where it was: the last list's, so that it stays in its room
    lv_instances
        dynamic; // objects that are no part of the world, such as balls. Each one's `number` is its room's id, or 0
    bool is_streamed; // waits for nothing: what has yet to be loaded is left out, and counted in the list's `pending`
} lv_frame_options;

// Surveys all of the world's land, which must outlive the planner.
lv_frame_builder *lv_frame_builder_open(const lv_world *world, lv_budget budget, lv_error *err);
void lv_frame_builder_close(lv_frame_builder *frame_builder);

// Waits until none of its threads is reading the world. They start again with the next plan.
void lv_frame_builder_pause(lv_frame_builder *frame_builder);

// For a planner that is paused, when the things in a rectangle of the land have changed.
void lv_frame_builder_invalidate(lv_frame_builder *frame_builder, lv_rect changed);

// Whether a landblock's things are in memory. Those that have long been out of view may not be.
bool lv_frame_builder_has_block(const lv_frame_builder *frame_builder, int bx, int by);

// How much of its half of the budget it is using.
size_t lv_frame_builder_bytes(const lv_frame_builder *frame_builder);

// For each landblock in view, for each of its cells: its land, then the buildings attached to it, then its objects and
// scenery. A thing is culled by its own bounds, so it is there even when its landblock's land is not. Under every
// building and object the land is the fixed mesh. Loose things, water and sky come last. Rooms are listed apart: those
// round the eye, and those behind each building's doorways.
//
// The view is in the world's coordinates. The list is the planner's own, and good until the next call. The caller may
// edit it.
lv_draw_list *lv_frame_build(lv_frame_builder *frame_builder, const lv_view *view, const lv_frame_options *options,
                             lv_error *err);
