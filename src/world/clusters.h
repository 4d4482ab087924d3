// Clusters: a city's buildings, which are too many to list, and to draw one at a time. They never change. They are
// grouped in a quadtree whose nodes each have a *proxy*, which is one model that stands in for all their members from a
// distance: hierarchical levels of detail (HLOD). Only drawing uses the proxies. Everything is in terrain space.
//
//     // members[] is sorted by lv_clusters_order
//     ok = lv_clusters_build(&clusters, grid, members, count, first_proxy_id);
//     layer->clusters = &clusters;
#pragma once

#include "math/outline.h"
#include "world/instance_index.h"

#define LV_CLUSTER_SIDE 128.0 // metres, of a leaf. Each level doubles it
#define LV_CLUSTER_PIXELS 256 // a proxy is drawn where its side is at most this many pixels

typedef struct lv_cluster_member {
    lv_instance instance; // its `id` is a key, as a layer's `generate` would give
    lv_aabb bounds;
    lv_outline footprint;
} lv_cluster_member;

typedef struct lv_cluster {
    lv_instance proxy;
    lv_aabb bounds; // of its members
    int level;
    uint32_t first, count;             // its members, at any depth
    uint32_t first_child, child_count; // none at level 0
} lv_cluster;

typedef struct lv_clusters {
    const lv_cluster_member *members;
    size_t member_count;
    LV_ARRAY(lv_cluster) nodes; // the leaves first, and the root last
    lv_instance_index index;    // the members by landblock
} lv_clusters;

// The key by which members must be sorted, given their origins, which are on the map.
uint64_t lv_clusters_order(lv_vec2 origin);

// Fills in empty clusters, which keep `members`, and which the caller frees even on failure. The proxy of node N is the
// model `first_proxy` + N. False when memory ran out.
bool lv_clusters_build(lv_clusters *clusters, const lv_grid *grid, lv_cluster_member *members, size_t count,
                       lv_model_id first_proxy);
void lv_clusters_free(lv_clusters *clusters);

// There must be a member.
static inline const lv_cluster *lv_clusters_root(const lv_clusters *clusters) {
    return &clusters->nodes.items[clusters->nodes.count - 1];
}

// The smallest pixel, in metres, at which a node's proxy is drawn.
static inline double lv_cluster_pixel(const lv_cluster *node) {
    return ldexp(LV_CLUSTER_SIDE, node->level) / LV_CLUSTER_PIXELS;
}

// Returns false to end the search.
typedef bool lv_member_visitor(void *context, const lv_cluster_member *member);

// Visits the members whose bounds overlap a rectangle. False if the visitor ended the search. Accepts NULL.
bool lv_clusters_visit(const lv_clusters *clusters, lv_rect rect, lv_member_visitor *visit, void *context);

// Returns true if any footprint is within `margin` metres of the point. Accepts NULL.
bool lv_clusters_near(const lv_clusters *clusters, lv_vec2 point, double margin);
