// The frame builder decides what an image shows, and writes it to a draw list (draw_list.h). It does streaming,
// culling, LOD selection and draw ordering, and uses no GL. Use it from one thread at a time.
//
//     lv_frame_builder *builder = lv_frame_builder_open(world, (lv_budget){0}, &err);
//     const lv_view view = lv_view_of(&camera, 1280, 720);
//     const lv_frame_options options = {.quality = lv_quality_preset(LV_QUALITY_MEDIUM)};
//     const lv_draw_list *list = builder ? lv_frame_build(builder, &view, &options, &err) : NULL;
//     if (list)
//         printf("%zu items\n", list->items.count);
//     lv_frame_builder_close(builder);
//
// The stages of a frame, in order:
// 1. drawn_terrain.h chooses the pages of a terrain that is read on demand.
// 2. interiors.h finds the room that the eye is in, and the rooms visible from it (portal_cull.h).
// 3. cull.h culls the outdoor instances, cluster_lod.h replaces distant buildings with proxies, model_lod.h poses
//    instances and selects their meshes, and particle_list.h adds their particles.
// 4. terrain_lod.h selects the terrain tiles, terrain_sides.h walls them in, and drape_pages.h selects their texture.
// 5. interiors.h adds the rooms behind the doorways of visible buildings.
//
// A subject that is shown alone has only one stage, subject_list.h.
//
// The stages get landblocks, interiors and models from stream.h, which loads them on worker threads.
#pragma once

#include "core/budget.h"
#include "terrain/quadtree.h"
#include "visibility/draw_list.h"
#include "visibility/quality.h"
#include "world/subject.h"

typedef struct lv_frame_builder lv_frame_builder;

typedef struct lv_frame_options {
    const lv_quality *quality;
    lv_kinds hidden;
    lv_surface surface;
    bool exact_terrain; // draw all terrain at full detail, however far away it is
    bool is_retail;     // use the game's own draw distances and fog. Ignored in a top-down view
    bool no_instances;  // skip the landblocks' instances, and do not pin the terrain under them
    bool no_shadows;    // overrides the quality. Top-down views and retail mode never have shadows
    lv_time_of_day time_of_day;
    double clock; // seconds since things began to move
    lv_debug_draw debug_draw;
    lv_room_location eye; // the previous list's `eye`, so that the camera stays in its room

    const lv_subject *subject; // if it is set, nothing else is drawn
    size_t subject_lod;        // the level of detail at which it is drawn, from 0

    // Objects that are not part of the world, such as balls. The `room` of each is its room's id, or 0.
    lv_instances dynamic;

    // Never wait for loading: whatever is not ready is left out, and counted in the list's `pending`.
    bool is_streamed;
    bool streams_pages; // do so at least for a paged terrain, which may take minutes to load
} lv_frame_options;

// Reads all of a terrain that is in memory, to build a quadtree. The world must outlive the frame builder.
lv_frame_builder *lv_frame_builder_open(const lv_world *world, lv_budget budget, lv_error *err);
void lv_frame_builder_close(lv_frame_builder *builder);

// These take ownership of a quadtree of a terrain that is in memory. Only the land that is in the tree is drawn.
lv_frame_builder *lv_frame_builder_open_with(const lv_world *world, lv_budget budget, lv_quadtree *tree, lv_error *err);
void lv_frame_builder_replace_tree(lv_frame_builder *builder, lv_quadtree *tree);

// Waits until no worker thread is reading the world. The workers resume at the next lv_frame_build.
void lv_frame_builder_pause(lv_frame_builder *builder);

// Call this, while the frame builder is paused, when the world has changed.
void lv_frame_builder_invalidate(lv_frame_builder *builder, const lv_world_change *change);

// The bytes in use by streamed landblocks, interiors and models.
size_t lv_frame_builder_bytes(const lv_frame_builder *builder);

// Builds the draw list for a view in world space. The list belongs to the frame builder and is valid until the next
// call. The caller may edit it. Returns NULL when memory ran out, or if an exact view is over its limit.
//
// The order is: for each visible landblock, for each of its cells, the cell's terrain, then the buildings attached to
// the cell, then its objects and scenery. The proxies of clusters, dynamic instances, water and sky come last. Rooms
// are listed separately: those around the eye, and those behind each building's doorways.
//
// An instance is culled by its own bounds, so it is listed even when its landblock's terrain is not. The terrain under
// every building and object is at full detail, though not that under a proxy.
lv_draw_list *lv_frame_build(lv_frame_builder *builder, const lv_view *view, const lv_frame_options *options,
                             lv_error *err);

// Moves the last list to where it stays valid during and after the next build, so that another thread can draw it
// meanwhile. Returns NULL unless that list has this serial number and the world has not changed since. The list of a
// subject cannot be set aside, because it points into the subject.
const lv_draw_list *lv_frame_builder_set_aside(lv_frame_builder *builder, uint64_t serial);
