// Frustum and size culling of outdoor instances, which also selects the meshes to draw for each. It is one stage of
// frame_builder.h. The functions that return bool return false when memory ran out.
#pragma once

#include "visibility/cluster_lod.h"
#include "visibility/interiors.h"
#include "visibility/scenery_budget.h"
#include "visibility/terrain_lod.h"

// The visible instances on one landblock.
typedef struct lv_occupied_block {
    lv_tile tile;
    lv_span instances;
} lv_occupied_block;

typedef struct lv_cull {
    lv_stream *stream;
    lv_terrain_lod *terrain_lod; // the terrain under buildings and objects is pinned in this
    lv_interiors *interiors;     // receives the buildings that have portals
    lv_draw_list *list;          // receives the shadow casters and `shelter`

    // The inputs of the current frame, which the caller sets.
    lv_lod_context lod_context;
    lv_rect range; // landblocks outside this rectangle are skipped

    // The results.
    lv_cluster_lod clusters;
    lv_draw_items instances, dynamic; // the second has those that belong to no landblock
    LV_ARRAY(lv_occupied_block) occupied;
    lv_aabb bounds;
    size_t triangles;          // of everything but scenery, including the shadow pass
    lv_scenery_budget scenery; // the caller begins and cuts it
} lv_cull;

static inline lv_cull lv_cull_make(lv_stream *stream, lv_terrain_lod *terrain_lod, lv_interiors *interiors,
                                   lv_draw_list *list) {
    return (lv_cull){.stream = stream, .terrain_lod = terrain_lod, .interiors = interiors, .list = list};
}

// `dynamic` is that of lv_frame_options. An instance is found even if the terrain of its landblock is out of view.
bool lv_cull_instances(lv_cull *cull, lv_instances dynamic);

// Returns false for the scenery that the budget leaves out.
static inline bool lv_cull_keeps(const lv_cull *cull, const lv_draw_item *item) {
    return item->kind != LV_KIND_SCENERY || lv_scenery_budget_keeps(&cull->scenery, item->placed.pixels);
}

void lv_cull_free(lv_cull *cull);
