// Chooses how the clusters of a world (world/clusters.h) are drawn. Near the eye a leaf's members are drawn one by one,
// with their landblocks. Further away one proxy stands in for a node.
//
// While what a view needs is still loading, a coarser or a finer choice that has loaded stays, so that no block of
// houses blinks. Once all has loaded, the choice depends on the view alone.
#pragma once

#include "visibility/draw_list.h"
#include "visibility/quality.h"
#include "visibility/stream.h"

// A zeroed struct is ready for use.
typedef struct lv_cluster_lod {
    LV_ARRAY(struct lv_cluster_choice) choices; // scratch
    LV_ARRAY(const lv_cluster *) proxies;       // the nodes whose proxies are to be drawn. Their models are loaded
    LV_ARRAY(bool) is_near;                     // for each node: it is a leaf whose members are to be drawn
    lv_rect near;                               // the bounds of those leaves
} lv_cluster_lod;

// Nodes outside `range` are skipped. False when memory ran out.
bool lv_cluster_lod_select(lv_cluster_lod *lod, lv_stream *stream, const lv_draw_list *list, const lv_quality *quality,
                           lv_rect range);

// Returns true if a proxy stands in for the instance, or if its cluster is out of view.
static inline bool lv_cluster_lod_hides(const lv_cluster_lod *lod, const lv_instance *instance) {
    return instance->cluster && !lod->is_near.items[instance->cluster - 1];
}

void lv_cluster_lod_free(lv_cluster_lod *lod);
