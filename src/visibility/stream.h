// What a planner needs from the world's files: the things on landblocks, interiors and models. Each is made on a worker
// thread, and kept within a budget. Asking never waits: what is not there yet is NULL, and is sent for.
//
// Whatever is given is good until the next frame begins. One thread at a time.
#pragma once

#include "core/budget.h"
#include "core/cache.h"
#include "os/job_queue.h"
#include "world/rooms/room_finder.h"
#include "world/world.h"

typedef struct lv_instance_extent {
    lv_aabb bounds; // on the land; empty for a model with nothing to draw
    double radius;
} lv_instance_extent;

lv_instance_extent lv_instance_extent_of(const lv_instance *instance, const lv_model *model);

typedef struct lv_streamed_block {
    lv_cache_entry entry;
    int bx, by;
    size_t count, measured; // of its things; and of those whose models have come
    lv_aabb bounds;         // of them all
    bool has_buildings;
    double largest_plant;   // radius
    lv_instance *instances; // in drawing order
    lv_instance_extent extents[];
} lv_streamed_block;

// It must stay where it is once it is open.
typedef struct lv_stream {
    const lv_world *world;
    lv_job_queue *queue;
    lv_cache cache;
    size_t misses; // counts each NULL
    bool out_of_memory;
} lv_stream;

// The caller closes it even on failure.
bool lv_stream_open(lv_stream *stream, const lv_world *world, lv_budget budget);
void lv_stream_close(lv_stream *stream);

// `distance` is from the eye, and sets the order of loading. A block may have scenery that was not asked for, or lack
// it for the time being.
const lv_streamed_block *lv_stream_block(lv_stream *stream, int bx, int by, bool with_scenery, double distance);

// It has levels of detail, and its meshes are listed.
const lv_model *lv_stream_model(lv_stream *stream, lv_model_id id, double distance);

// As an lv_room_supplier has it, whose context is the stream. Interiors come before all else.
const lv_interior *lv_stream_interior(void *stream, int bx, int by, bool only_with_buildings);

lv_room_supplier lv_stream_room_supplier(lv_stream *stream);

bool lv_stream_has_block(const lv_stream *stream, int bx, int by);

// Between frames: drops what it holds of these landblocks, and every interior, since any may reach there.
void lv_stream_invalidate(lv_stream *stream, lv_block_range range);
