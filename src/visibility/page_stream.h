// Streams what is drawn of a paged terrain: its pages, and the shadow map around the eye. They load on worker threads
// of their own, so that a slow file holds up nothing else. Results are valid until the next frame begins.
#pragma once

#include "core/budget.h"
#include "os/job_queue.h"
#include "visibility/overview_builder.h"
#include "visibility/terrain_page.h"
#include "visibility/terrain_shadow_map.h"

// It must not be moved while it is open.
typedef struct lv_page_stream {
    const lv_terrain *terrain;
    lv_job_queue *queue;
    lv_cache cache;
    lv_overview_builder builder;
    uint64_t shadow_key; // of the latest shadow map that was ready

    // The caller sets these for each frame.
    bool is_streamed; // request nothing that needs an overview which has not been built, and take few new pages
    bool with_occlusion;

    // The results of the current round.
    size_t misses;        // requests that are being loaded
    size_t blocked;       // requests that wait for overviews
    bool needs_overviews; // for those, or for a prefetch
    double nearest_blocked;
    lv_window wanted; // by that nearest one
    size_t taken;
    bool out_of_memory;
} lv_page_stream;

// The caller closes the stream even on failure.
bool lv_page_stream_open(lv_page_stream *stream, const lv_terrain *terrain, lv_budget budget);
void lv_page_stream_close(lv_page_stream *stream);

// A round is one attempt to build a frame. Ending it starts the loading, and returns false if memory has run out.
void lv_page_stream_begin_round(lv_page_stream *stream);
bool lv_page_stream_end_round(lv_page_stream *stream);

// Returns a page if it is loaded, and otherwise requests it. The nearest loads first.
const lv_terrain_page *lv_page_stream_request(lv_page_stream *stream, lv_tile tile, double distance);

// Requests a page that is not needed yet. It loads last, and is not counted as a miss.
void lv_page_stream_prefetch(lv_page_stream *stream, lv_tile tile);

// Returns a page if it is loaded, with or without its occlusion.
const lv_terrain_page *lv_page_stream_find(lv_page_stream *stream, lv_tile tile);

// The heights that cast shadows around an eye that is `altitude` above the ground. Until they are loaded, this returns
// those of an earlier frame, or NULL.
const lv_terrain_shadow_map *lv_page_stream_shadow_map(lv_page_stream *stream, lv_vec2 eye, double altitude);

// Follows a change of the heights within a rectangle. Pages that the last frame used are loaded again at once, because
// the ground would otherwise flicker under a dragged building.
void lv_page_stream_update(lv_page_stream *stream, lv_rect changed);
