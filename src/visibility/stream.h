// Streams what the frame builder needs: the instances of landblocks, interiors, models, terrain meshes and the drape's
// pages. Each is loaded on a worker thread and cached within a memory budget. A request never blocks: it returns NULL
// for anything that is not ready, and queues it for loading.
//
// Results are valid until the next frame begins. Use a stream from one thread at a time.
#pragma once

#include "core/budget.h"
#include "core/cache.h"
#include "os/job_queue.h"
#include "visibility/drape_pages.h"
#include "visibility/tile_mesh.h"
#include "world/rooms/room_finder.h"
#include "world/world.h"

typedef struct lv_instance_extent {
    lv_aabb bounds; // in terrain space, of every pose; empty if the model has nothing to draw
    float radius;   // of the model as it is stored
    float reach;    // metres by which its particles may pass the bounds, or 0
    lv_kind kind;   // the instance's, which culling need not fetch for the many that are too small to see
} lv_instance_extent;

lv_instance_extent lv_instance_extent_of(const lv_instance *instance, const lv_model *model);

static inline lv_aabb lv_extent_with_particles(const lv_instance_extent *extent) {
    return lv_aabb_grow(extent->bounds, (lv_vec3){extent->reach, extent->reach, extent->reach});
}

typedef struct lv_streamed_block {
    lv_cache_entry entry;
    int bx, by;
    size_t count, measured; // the number of instances, and how many of them have an extent yet
    lv_aabb bounds;         // of all its instances and their particles
    bool has_buildings;
    double max_scenery_radius; // radius
    lv_instance *instances;
    lv_instance_extent extents[];
} lv_streamed_block;

// A stream must not be moved while it is open.
typedef struct lv_stream {
    const lv_world *world;
    lv_job_queue *queue;
    lv_cache cache;
    size_t misses; // counts the requests that returned NULL
    bool out_of_memory;
} lv_stream;

// The caller closes the stream even on failure.
bool lv_stream_open(lv_stream *stream, const lv_world *world, lv_budget budget);
void lv_stream_close(lv_stream *stream);

// `distance` is from the eye, and nearer items load first. The block may have scenery that was not requested, or may
// lack the requested scenery while that loads.
const lv_streamed_block *lv_stream_block(lv_stream *stream, int bx, int by, bool with_scenery, double distance);

// The model has its LODs, and lv_model_list_meshes has been called on it.
const lv_model *lv_stream_model(lv_stream *stream, lv_model_id id, double distance);

// Returns true if the model is loaded. It is not requested.
bool lv_stream_has_model(lv_stream *stream, lv_model_id id);

// `page` is the tile's, or NULL for a terrain in memory. A mesh that is not ready is not a miss, since many are
// requested ahead of need.
const lv_tile_mesh *lv_stream_tile_mesh(lv_stream *stream, lv_tile tile, const lv_terrain_page *page, double distance);

// Makes a mesh that is not ready, on this thread. NULL when memory ran out.
const lv_tile_mesh *lv_stream_make_tile_mesh(lv_stream *stream, lv_tile tile, const lv_terrain_page *page);

const lv_drape_page *lv_stream_drape_page(lv_stream *stream, lv_drape_kind kind, lv_wanted_page wanted);

// Has the signature of an lv_room_supplier callback, with the stream as its context. Interiors load before all else.
const lv_interior *lv_stream_interior(void *stream, int bx, int by, bool only_with_buildings);

lv_room_supplier lv_stream_room_supplier(lv_stream *stream);

// The number of items, other than terrain meshes, that the last frame lacked.
size_t lv_stream_pending(const lv_stream *stream);

// Evicts these landblocks, and also every interior, because any of them may extend into the range. Call it between
// frames.
void lv_stream_invalidate(lv_stream *stream, lv_block_range range);

// These evict the meshes of the ground in a rectangle, and all pages of markings. Call them between frames too.
void lv_stream_invalidate_ground(lv_stream *stream, lv_rect changed);
void lv_stream_invalidate_markings(lv_stream *stream);
